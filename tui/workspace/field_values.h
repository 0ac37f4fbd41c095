/* The fields that have only a few values, and the words for those. The set command and the form
 * offer the same. */
#pragma once

#include "core/model/document.h"

/* The words, separated by |; NULL for a field that takes any text. */
const char *field_choices(Field field);
/* What the document holds for the word at this place. The first is always "". Never freed. */
const char *field_choice_value(Field field, unsigned index);
