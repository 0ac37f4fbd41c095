#include "core/format/starter.h"

static ElementId add_location(Document *document, ElementId component, const char *name,
                              Point position)
{
    ElementId id = document_insert(document, NO_ELEMENT, ELEMENT_LOCATION, component, AT_END);
    g_autofree char *file_id = document_fresh_file_id(document, ELEMENT_LOCATION);
    document_set(document, id, FIELD_FILE_ID, file_id);
    document_set(document, id, FIELD_NAME, name);
    g_autofree char *place = points_text(&position, 1);
    document_set(document, id, FIELD_POSITION, place);
    return id;
}

Document *starter_document(bool hierarchical)
{
    Document *document = document_new();
    ElementId component =
        document_insert(document, NO_ELEMENT, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    document_set(document, component, FIELD_NAME, "Main");
    document_set(document, MODEL_ELEMENT, FIELD_HIERARCHICAL, hierarchical ? "yes" : "");
    document_set_reference(document, component, FIELD_INITIAL,
                           add_location(document, component, "Start",
                                        hierarchical ? PROJECT_INITIAL_POSITION : (Point){0, 0}));
    if (hierarchical) {
        document_set_reference(document, MODEL_ELEMENT, FIELD_MAIN, component);
        document_set_reference(document, component, FIELD_FINAL,
                               add_location(document, component, "End", PROJECT_FINAL_POSITION));
    } else {
        document_set(document, MODEL_ELEMENT, FIELD_SYSTEM, "system Main;");
    }
    return document;
}
