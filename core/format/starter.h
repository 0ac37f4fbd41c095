/* What a new model or project starts as. */
#pragma once

#include "core/model/document.h"

Document *starter_document(bool hierarchical);
