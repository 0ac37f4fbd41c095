/* The `query { ... }` blocks that may end an XTA file. */
#include "core/format/xta.h"

typedef struct {
    Range whole, formula;
} Block;

/* Where the block that ends before the token `end` starts, or -1 if none does. */
static int block_start(const Tokens *tokens, int end)
{
    int at = end, depth = 0;
    while (at > 1 && (at == end || depth > 0)) {
        at--;
        depth += token_is(tokens, at, "}") - token_is(tokens, at, "{");
    }
    bool found = at < end - 1 && depth == 0 && token_is(tokens, at - 1, "query") &&
                 (token_is(tokens, at - 2, ";") || token_is(tokens, at - 2, "}"));
    return found ? at - 1 : -1;
}

GArray *xta_take_query_blocks(Tokens *tokens)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    int end = (int)tokens->ranges->len - 1;
    for (int start; (start = block_start(tokens, end)) > 0; end = start) {
        Range closing = token_range(tokens, end - 1);
        Block block = {{token_range(tokens, start).start, closing.end},
                       {token_range(tokens, start + 1).end, closing.start}};
        g_array_append_val(blocks, block);
    }
    Range *last = &g_array_index(g_array_set_size(tokens->ranges, end + 1), Range, end);
    last->end = last->start;
    return blocks;
}

void xta_read_query_blocks(Reading *reading, Source *source, const GArray *blocks)
{
    for (guint i = blocks->len; i-- > 0;) {
        Block block = g_array_index(blocks, Block, i);
        ElementId id =
            reading_add(reading, ELEMENT_QUERY, MODEL_ELEMENT, (Place){source, block.whole, NULL});
        Passage *passage = passage_new(source, SPELLING_PLAIN);
        passage_append(passage, block.formula, NULL);
        passage_trim(passage);
        reading_set(reading, id, FIELD_FORMULA, passage);
    }
}

bool xta_settle_query_blocks(const Saving *saving, Source *source)
{
    g_autoptr(GPtrArray) old =
        element_children(document_model(saving->base->document), ELEMENT_QUERY);
    g_autoptr(GPtrArray) now = element_children(document_model(saving->document), ELEMENT_QUERY);
    if (!old->len || bundle_get(saving->base->bundle, MEMBER_QUERIES))
        return false;
    bool same = old->len == now->len;
    for (guint i = 0; same && i < old->len; i++)
        same = !fields_changed(old->pdata[i], now->pdata[i], ~(FieldSet)0);
    for (guint i = 0; !same && i < old->len; i++) {
        Range block = reading_place(saving->base, ((Element *)old->pdata[i])->id).range;
        source_splice(source, (Range){source_skip_space_back(source, block.start), block.end}, "");
    }
    if (!same && now->len)
        saving_note(saving, "The query blocks were moved to a .q file.");
    return same;
}
