#include "tui/screen/widgets/menu.h"

#include "tui/editor/glyph.h"

enum { NARROWEST = 44, WIDEST = 110 };

bool text_holds(const char *text, const char *part)
{
    return strcasestr(text, part) != NULL;
}

/* A heading, or a row that only informs, is no place to start. */
static bool can_be_chosen(const Row *row)
{
    return row->command || row->place.element != NO_ELEMENT;
}

static void apply_filter(Menu *menu)
{
    g_ptr_array_set_size(menu->shown, 0);
    for (unsigned i = 0; i < menu->rows->len; i++)
        if (text_holds(((Row *)menu->rows->pdata[i])->text, menu->filter->str))
            g_ptr_array_add(menu->shown, menu->rows->pdata[i]);
    menu->view = (ListView){0};
    if (!menu->question && menu->shown->len > 1 && !can_be_chosen(menu->shown->pdata[0]))
        menu->view.cursor = can_be_chosen(menu->shown->pdata[1]);
}

Menu *menu_new(const Reply *reply)
{
    Menu *menu = g_new(Menu, 1);
    *menu = (Menu){.question = reply->kind == REPLY_QUESTION,
                   .title = g_strdup(reply->title),
                   .rows = g_ptr_array_ref(reply->rows),
                   .illustration = reply->picture ? illustration_new(reply->picture) : NULL,
                   .shown = g_ptr_array_new(),
                   .filter = g_string_new(NULL)};
    apply_filter(menu);
    if (reply->start)
        menu->view.cursor = reply->start;
    return menu;
}

void menu_free(Menu *menu)
{
    g_free(menu->title);
    illustration_free(menu->illustration);
    g_ptr_array_unref(menu->rows);
    g_ptr_array_unref(menu->shown);
    g_string_free(menu->filter, true);
    g_free(menu);
}

const Row *menu_row(const Menu *menu)
{
    return menu->view.cursor < menu->shown->len ? menu->shown->pdata[menu->view.cursor] : NULL;
}

static gunichar first_letter(const Row *row)
{
    return g_unichar_tolower(g_utf8_get_char(row->text));
}

bool menu_type(Menu *menu, Key key)
{
    for (unsigned i = 0; menu->question && key_is_text(key) && i < menu->shown->len; i++)
        if (first_letter(menu->shown->pdata[i]) == g_unichar_tolower(key)) {
            menu->view.cursor = i;
            return true;
        }
    if (menu->question)
        return false;
    GString *filter = menu->filter;
    if (key_is_text(key))
        g_string_append_unichar(filter, key);
    else if (filter->len > 0)
        g_string_truncate(filter, g_utf8_prev_char(filter->str + filter->len) - filter->str);
    apply_filter(menu);
    return false;
}

static GPtrArray *answer_item(void *rows, unsigned index)
{
    const Row *row = g_ptr_array_index((GPtrArray *)rows, index);
    g_autofree char *key = key_describe(first_letter(row));
    GPtrArray *item = rows_new();
    rows_add(item, TONE_PLAIN, "%s  %s", key, row->text);
    return item;
}

static Pen centred_box(const Menu *menu, Pen *room)
{
    int width = MAX(NARROWEST, menu->question ? 0 : glyphs_width(menu->title, -1) + 6);
    for (unsigned i = 0; i < menu->rows->len && width < WIDEST; i++)
        width = MAX(width, glyphs_width(((Row *)menu->rows->pdata[i])->text, -1) + 7);
    if (menu->question)
        width = MAX(width, MIN(glyphs_width(menu->title, -1) + 4, WIDEST * 2 / 3));
    width = MIN(MIN(width, WIDEST), room->area.width);

    int height = 2 + (menu->question ? paragraph_height(menu->title, width - 4) + 1 : 0);
    for (unsigned i = 0; i < menu->rows->len && height < room->area.height; i++)
        height += paragraph_height(((Row *)menu->rows->pdata[i])->text, MAX(width - 6, 1));
    height = MIN(MAX(height, 3), room->area.height);
    return pen_part(room, (room->area.width - width) / 2, (room->area.height - height) / 2, width,
                    height);
}

void menu_draw(Menu *menu, Pen *room)
{
    ElementId pictured = menu_row(menu) ? menu_row(menu)->pictured : NO_ELEMENT;
    Pen box = room->frame->bare ? *room
              : menu->illustration
                  ? illustration_draw(menu->illustration, room, "Picture", pictured)
                  : centred_box(menu, room);
    Pen inside = pen_box(&box, menu->question ? "Question" : menu->title, true);
    List list = {.count = menu->shown->len,
                 .item = menu->question ? answer_item : list_row_item,
                 .data = menu->shown,
                 .wraps = true,
                 .lead = menu->question ? 3 : menu->lead,
                 .empty = menu->rows->len > 0 ? "No row holds that text." : "Nothing to show."};
    if (menu->filter->len > 0) {
        g_autofree char *note = g_strdup_printf("only rows with: %s", menu->filter->str);
        pen_box_note(&box, LOOK(KEY), note);
    }
    if (menu->question) {
        Pen text = pen_part(&inside, 1, 0, inside.area.width - 2, inside.area.height - 1);
        draw_paragraph(&text, LOOK(HEADER), menu->title);
        int skipped = MIN(text.y + 1, MAX(inside.area.height - 1, 0));
        box = pen_part(&box, 0, skipped, box.area.width, box.area.height);
    }
    list_draw(&list, &menu->view, &box, true);
}
