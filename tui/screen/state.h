/* What the parts of the screen share. It holds only what is about showing things: the model, the
 * selection and the results are the workspace's.
 *
 *   key -> input.c -> command -> present.c -> draw.c -> layout.c, panels/, widgets/, status.c
 *
 * Keys go to the first of these that is open: menu, prompt, suggestions, form, focused panel. */
#pragma once

#include "tui/access/news.h"
#include "tui/commands/guide.h"
#include "tui/screen/layout.h"
#include "tui/screen/panels/canvas_view.h"
#include "tui/screen/panels/trace_links.h"
#include "tui/screen/screen.h"
#include "tui/screen/terminal/terminal.h"
#include "tui/screen/widgets/form.h"
#include "tui/screen/widgets/menu.h"
#include "tui/screen/widgets/prompt.h"
#include "tui/screen/widgets/suggestions.h"
#include "tui/workspace/charts.h"
#include "tui/workspace/stepper.h"

/* Where the chart panel is scrolled to. */
typedef struct {
    ChartKind kind;
    unsigned requests; /* as in ShownChart */
    unsigned first;    /* the leftmost column in view */
    unsigned followed; /* the item or node that it last scrolled to */
} ChartView;

typedef struct Screen {
    Commands *commands;
    Workspace *workspace;
    Terminal *terminal;
    char *settings_folder;
    bool colours, ascii, reader;
    Theme theme;
    GArray *keymap;
    Code *code;

    /* What was current when the screen last caught up with the workspace. */
    Model *model;
    ElementId component;
    const Stepper *stepper;

    Arrangement arrangement;
    ListView lists[PANEL_COUNT];
    CanvasView *canvas;
    TraceLinks *links;
    ChartView chart;
    GPtrArray *texts; /* of TextField: those that have been shown, each with its cursor */
    TextField *text;  /* the one in the declarations panel */
    bool typing;      /* keys go into that text */
    bool typed_last;  /* the last key typed or erased, so the next such joins its undo step */

    Menu *menu;
    Prompt *prompt;
    Suggestions *suggestions;
    Form *form;

    GPtrArray *message; /* of Row: what the last action said */
    unsigned log_rows_seen;
    uint64_t shown; /* a digest of the last frame */
    unsigned keys_since_shown;
    int status_height_held; /* the most rows that the words for a selection have needed lately */
    char *only_line;        /* what the only one of those keys ran, or NULL */
    GPtrArray *lesson;      /* of Row: the tutorial's step, if it is running */
    News *news;             /* for reader mode */
    GArray *spots;          /* of Spot: what the last frame showed where */
    Key prefix;             /* the first key of a pair, while the second is awaited */
    GQueue typed_ahead;     /* keys that wait for the simulator */
    GPtrArray *history;     /* of the prompt */
    char *clipboard, *sought;
    bool inspecting; /* the next key is only described */
    bool unsettled;  /* the last frame put off slow work until typing pauses */
    bool quitting;
} Screen;

/* A panel is a table of operations. Those after `draw` may be NULL. */
typedef struct {
    const char *name;
    KeyScope scope;
    const char *choice; /* the key bar's word for Enter */
    /* Draws its frame too. */
    void (*draw)(Screen *screen, Pen *box, bool focused);
    /* How many rows it could fill at this width. */
    int (*rows_wanted)(Screen *screen, int width);
    bool (*move)(Screen *screen, Motion motion);
    void (*choose)(Screen *screen);
    /* Adds rows that give the whole of what the cursor is on. */
    void (*describe)(Screen *screen, GPtrArray *rows);
    /* Why one of the panel's own keys does not apply to what the cursor is on, or NULL. */
    const char *(*refuses)(Screen *screen, const Command *command);
} Panel;

extern const Panel project_panel, canvas_panel, declarations_panel, queries_panel, trace_panel,
    values_panel, messages_panel, chart_panel;

/* panels/chart.c: brings that panel forward when a chart has been asked for. */
void screen_follow_chart(Screen *screen);

/* screen.c */

/* Borrows the commands and the terminal. */
void screen_start(Screen *screen, Commands *commands, Terminal *terminal,
                  const ScreenOptions *options);
void screen_finish(Screen *screen);

/* type_ahead.c */

/* Every key that has arrived and need not wait, so that a burst is drawn once. Returns whether
 * there was any. */
bool screen_take_keys(Screen *screen);
void screen_drop_keys(Screen *screen);

/* draw.c */

const Panel *panel_of(PanelId id);
/* Frames a panel under its number and the title, and returns a pen for its inside. */
Pen panel_box(Pen *box, PanelId id, bool focused, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* With `settle`, nothing slow is put off. */
void screen_draw(Screen *screen, bool settle);

/* The rows that these status rows take, and drawing them. */
int height_of_rows(const GPtrArray *rows, const Speech *speech, int width);
/* The last `said` rows are the answer to a key; the others describe what has the focus. */
void draw_status(const GPtrArray *rows, unsigned said, Pen *pen);

/* reader.c */

void reader_draw(Screen *screen, Frame *frame);
/* In reader mode, logs what the checks have found, unless the user is typing. True if it did. */
bool reader_announce(Screen *screen);

/* lesson.c */

void screen_follow_tutorial(Screen *screen);
/* Returns how many rows it took. */
int draw_lesson(const Screen *screen, Pen *pen);

/* mouse.c */

void screen_click(Screen *screen);

/* status.c and key_bar.c */

/* Of Row: the detail of what has the focus, then the message. The caller frees the array. */
GPtrArray *status_rows(Screen *screen);
void describe_problem(const Diagnostic *problem, GPtrArray *rows);
void draw_header(const Screen *screen, Pen *pen);
void draw_key_bar(Screen *screen, Pen *pen);

/* present.c */

/* Brings the views up to date with the workspace. */
void screen_catch_up(Screen *screen);
/* Runs a command line, or opens the prompt if it lacks an argument. */
void screen_run_line(Screen *screen, const char *line);
/* Takes the reply. */
void screen_present(Screen *screen, Reply *reply);
/* Adds to the message what has been logged since the last call. */
void screen_show_log(Screen *screen);
void screen_say(Screen *screen, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void screen_focus(Screen *screen, PanelId panel);
/* Shows a text in the declarations panel. */
void screen_show_text(Screen *screen, ElementId element, Field field);
/* To the element's panel or, for a piece of text, into the editor that holds it. */
void screen_go_to(Screen *screen, Span place);
void screen_open_prompt(Screen *screen, const char *fixed, const char *suggestion);

/* kept_view.c */

/* Lets the model's journal know which panels, text and form are open. */
void screen_keep_view(Screen *screen);
/* Opens them again, if the current model has kept any. */
void screen_restore_view(Screen *screen);
/* For a hang-up: stores even a half-typed name, and keeps the view with the form still open. */
void screen_store_form(Screen *screen);

/* input.c */

void screen_press(Screen *screen, Key key);
KeyScope screen_scope(const Screen *screen);
/* Why the binding's key would do nothing now, or NULL. */
const char *screen_refusal(Screen *screen, const Binding *binding);

/* typing.c */

/* The field that keys go into unless a menu or the prompt is open, or NULL. */
TextField *screen_field(const Screen *screen);
/* The prompt's editor, else that field's; NULL if the user is not typing. */
Editor *screen_editor(const Screen *screen);
/* Call after changing that editor's text. `typed` is for single characters, which undo as a run. */
void screen_edited(Screen *screen, bool typed);
/* Offers the names that could go at the cursor. False if there are none. */
bool screen_suggest(Screen *screen, bool asked);
void screen_paste(Screen *screen, const char *text);
/* Handles a key that belongs to the open text or form as such; false for any other. */
bool screen_type(Screen *screen, Key key);
/* Stores and closes the form. False, with a message, if it must stay open. */
bool screen_close_form(Screen *screen);
bool screen_advance_form(Screen *screen, int distance);

/* The screen's own commands: view_commands.c, text_commands.c, help.c and access_commands.c */

void add_view_commands(Screen *screen);
void add_text_commands(Screen *screen);
void add_help_commands(Screen *screen);
void add_access_commands(Screen *screen);
/* Offers what is picked or selected, in words, to the clipboard of the user's own machine. */
void screen_copy_elements(Screen *screen);
/* Loads the key map of that name or path, or with NULL the default, and logs its mistakes. */
void screen_load_keys(Screen *screen, const char *name);
/* Lists what may follow screen->prefix, at the bottom of `room`. */
void draw_prefix_help(const Screen *screen, Pen *room);
/* Whether it only moves in or changes the open editor, so that it serves the prompt too. */
bool is_editing_command(const Command *command);
/* The words for each Motion, as the choices of an Argument. */
extern const char motion_choices[];

/* Loads the named theme, or with NULL the user's choice, and logs its mistakes. */
void screen_load_theme(Screen *screen, const char *name);
