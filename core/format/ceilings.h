/* What a model's files may hold; docs/limits.md lists these. */
#pragma once

enum {
    MAX_FILE_MIB = 64,
    MAX_PROJECT_MIB = 128,    /* all the .json files of a folder */
    MAX_FILE_PARTS = 1000000, /* XML elements, or JSON values */
    MAX_FILE_DEPTH = 256,     /* of those inside each other */
    MAX_XML_ATTRIBUTES = 256, /* of one element */
};
