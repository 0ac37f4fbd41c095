/* A JSON file whose values know their bytes. Change the values in place with Jansson; splicing then
 * replaces those that are no longer the same object, in the file's own layout. */
#pragma once

#include "core/format/passage.h"

#include <jansson.h>

typedef struct JsonNode JsonNode;
struct JsonNode {
    json_t *value;
    char *key;           /* NULL but in an object */
    size_t start;        /* of the key, or else of the value */
    Range range;         /* of the value */
    GPtrArray *children; /* of JsonNode; NULL but for an array or object */
    Source *source;
};

JsonNode *json_text_parse(Source *source, GError **error);
/* Words what Jansson found wrong with the text of `source`. Returns false. */
bool json_text_fail(const Source *source, const json_error_t *cause, GError **error);
void json_text_free(JsonNode *node);
/* NULL if `object` is NULL or no object, or the member is absent or null. */
JsonNode *json_text_member(const JsonNode *object, const char *key);
/* For a string. The caller frees the passage. */
Passage *json_text_passage(const JsonNode *node);
void json_text_splice(const JsonNode *root);

/* Takes `value`, but keeps the old one if that is equal. NULL removes the member. */
void json_update(json_t *object, const char *key, json_t *value);
