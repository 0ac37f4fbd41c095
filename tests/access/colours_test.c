/* Contrast and colour blindness, of every theme that has colours. Each is judged both in
 * true colour and as a terminal with 256 colours shows it. */
#include "tests/support/test.h"
#include "tui/screen/config/theme.h"

#include <math.h>

typedef struct {
    double channel[3];
} Light;

typedef struct {
    const char *name;
    int text, background; /* the terminal's own, where the theme leaves them alone */
    double least_contrast;
} Subject;

/* WCAG 2 asks 4.5 of ordinary text, and 7 at its highest level. The default theme's contrast is
 * that of the user's palette, so it is not ours to test. */
static const Subject THEMES[] = {{"default", 0xffffff, 0x000000, 1},
                                 {"light", 0x000000, 0xffffff, 4.5},
                                 {"okabe-ito", 0, 0, 4.5},
                                 {"high-contrast", 0, 0, 7}};

/* Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB. */
static const struct {
    const char *name;
    double matrix[3][3];
} SIGHTS[] = {
    {"usual sight", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protanopia",
     {{0.152286, 1.052583, -0.204868},
      {0.114503, 0.786281, 0.099216},
      {-0.003882, -0.048116, 1.051998}}},
    {"deuteranopia",
     {{0.367322, 0.860646, -0.227968},
      {0.280085, 0.672501, 0.047413},
      {-0.011820, 0.042940, 0.968881}}},
    {"tritanopia",
     {{1.255528, -0.076749, -0.178779},
      {-0.078411, 0.930809, 0.147602},
      {0.004733, 0.691367, 0.303900}}},
};

static const double TO_XYZ[3][3] = {
    {0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}};

static Light light_of(Colour colour, int fallback, int palette)
{
    enum { TRUE_COLOUR = 1 << 24 };
    Colour shown = palette == TRUE_COLOUR ? colour : colour_on_terminal(colour, palette);
    int rgb = colour == COLOUR_DEFAULT ? fallback : colour_on_terminal(shown, TRUE_COLOUR);
    static const int xterm[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00,
                                0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5};
    if (colour >= 0 && colour < (int)G_N_ELEMENTS(xterm))
        rgb = xterm[colour];
    Light light;
    for (int i = 0; i < 3; i++) {
        double level = (rgb >> (16 - 8 * i) & 0xff) / 255.0;
        light.channel[i] = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
    }
    return light;
}

static Light transformed(const double matrix[3][3], Light light)
{
    Light result = {{0}};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            result.channel[i] += matrix[i][j] * light.channel[j];
        result.channel[i] = MAX(result.channel[i], 0);
    }
    return result;
}

static double contrast(Light a, Light b)
{
    double first = transformed(TO_XYZ, a).channel[1], second = transformed(TO_XYZ, b).channel[1];
    return (MAX(first, second) + 0.05) / (MIN(first, second) + 0.05);
}

static Light to_lab(Light light)
{
    Light xyz = transformed(TO_XYZ, light), white = transformed(TO_XYZ, (Light){{1, 1, 1}});
    double f[3];
    for (int i = 0; i < 3; i++) {
        double share = xyz.channel[i] / white.channel[i];
        f[i] = share > 0.008856 ? cbrt(share) : 7.787 * share + 16.0 / 116;
    }
    return (Light){{116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}};
}

/* The distance in CIELAB; about 2 is just noticeable. */
static double difference(size_t sight, Light a, Light b)
{
    Light first = to_lab(transformed(SIGHTS[sight].matrix, a));
    Light second = to_lab(transformed(SIGHTS[sight].matrix, b));
    return hypot(hypot(first.channel[0] - second.channel[0], first.channel[1] - second.channel[1]),
                 first.channel[2] - second.channel[2]);
}

static const int PALETTES[] = {256, 1 << 24};
enum { LEAST_DIFFERENCE = 20 };

static Style style_in(const Subject *subject, ThemeRole role)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    Theme theme = theme_load("/nonexistent", subject->name, true, problems);
    return theme_style(&theme, (Look)1 << role, COLOUR_DEFAULT);
}

static void the_measures_know_the_usual_cases(G_GNUC_UNUSED void **state)
{
    Light black = {{0}}, white = {{1, 1, 1}};
    Light red = light_of(COLOUR_RGB | 0xaf0000, 0, 256),
          green = light_of(COLOUR_RGB | 0x005f00, 0, 256);
    assert_float_equal(contrast(black, white), 21, 0.01);
    assert_true(difference(0, red, green) > 80);
    assert_true(MIN(difference(1, red, green), difference(2, red, green)) < LEAST_DIFFERENCE);
}

static void every_role_can_be_read(G_GNUC_UNUSED void **state)
{
    for (const Subject *subject = THEMES; subject < THEMES + G_N_ELEMENTS(THEMES); subject++)
        for (ThemeRole role = 0; role < THEME_ROLE_COUNT; role++)
            for (size_t p = 0; p < G_N_ELEMENTS(PALETTES); p++) {
                Style style = style_in(subject, role);
                double ratio =
                    contrast(light_of(style.foreground, subject->text, PALETTES[p]),
                             light_of(style.background, subject->background, PALETTES[p]));
                if (ratio < (role == THEME_FRAME ? 3 : subject->least_contrast))
                    fail_test("%s: role %d has contrast %.1f", subject->name, role, ratio);
            }
}

static void statuses_differ_in_every_kind_of_colour_blindness(G_GNUC_UNUSED void **state)
{
    static const ThemeRole pairs[][2] = {{THEME_GOOD, THEME_BAD},
                                         {THEME_GOOD, THEME_WARNING},
                                         {THEME_WARNING, THEME_BAD},
                                         {THEME_PATH, THEME_CURRENT}};
    for (const Subject *subject = THEMES; subject < THEMES + G_N_ELEMENTS(THEMES); subject++)
        for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
            for (size_t p = 0; p < G_N_ELEMENTS(PALETTES); p++)
                for (size_t sight = 0; sight < G_N_ELEMENTS(SIGHTS); sight++) {
                    double distance = difference(
                        sight, light_of(style_in(subject, pairs[i][0]).foreground, 0, PALETTES[p]),
                        light_of(style_in(subject, pairs[i][1]).foreground, 0, PALETTES[p]));
                    if (distance < LEAST_DIFFERENCE)
                        fail_test("%s: pair %zu differs by %.0f in %s", subject->name, i, distance,
                                  SIGHTS[sight].name);
                }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_measures_know_the_usual_cases),
        cmocka_unit_test(every_role_can_be_read),
        cmocka_unit_test(statuses_differ_in_every_kind_of_colour_blindness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
