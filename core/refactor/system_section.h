/* What a flat model's system section says, in the terms of a project. */
#pragma once

#include "core/refactor/rewording.h"

typedef struct SystemSection SystemSection;

/* The model must have no errors. */
SystemSection *system_section_new(const Document *document);
void system_section_free(SystemSection *section);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SystemSection, system_section_free)

/* The arguments that reach the component of a process such as P1 or Train(0). The caller frees
 * them. */
char *system_section_arguments(const SystemSection *section, const char *process);
/* Its declarations and comments. *measures says whether it has progress measures or a Gantt chart,
 * which are left out too. The caller frees the text. */
char *system_section_declarations(const SystemSection *section, bool *measures);
