/* Reads the INI files of settings, themes and key maps, and says on which line each mistake is. */
#pragma once

#include <glib.h>

/* Returns NULL, or what is wrong with the setting in words, which the reader frees. */
typedef char *IniSetting(const char *section, const char *name, const char *value, void *data);

/* Adds a text "FILE:LINE: what" to `problems` for each mistake, and reads on. A `version` outside
 * any section is checked here. Sections arrive in lower case. */
void ini_text_read(const char *file, const char *text, IniSetting *setting, void *data,
                   GPtrArray *problems);
/* The same for a file on disk. Returns false if there is no such file, which is no mistake. */
gboolean ini_file_read(const char *path, IniSetting *setting, void *data, GPtrArray *problems);
