/* Puts part of a diagram on the screen, with what is known about each element. */
#pragma once

#include "tui/screen/terminal/pen.h"
#include "tui/screen/widgets/code.h"

typedef struct {
    const Model *model;
    Code *code;
    const Diagram *diagram;
    Area window;
    ElementId focus;  /* the selection, or what a prompt is about to pick */
    bool focused;     /* the terminal's cursor goes to it */
    unsigned process; /* if not 0, only the path of that process of the trace, from 1, is marked */
} Picture;

/* Fills the pen's area, and writes on the frame around it what lies beyond each side. */
void picture_draw(const Picture *picture, Pen *pen);
/* The element's first error, else its first warning, else NULL. */
const Diagnostic *element_problem(const Model *model, ElementId element);
