/* Models for tests, from XTA text or from a file. Any error fails the test with its message. */
#pragma once

#include "core/network/property.h"

/* The caller frees each result. */
Document *document_from_xta(const char *text);
Document *document_from_file(const char *path);
Network *network_from_document(const Document *document);
Network *network_from_xta(const char *text);
Property *property_from_text(const Network *network, const char *formula);
