#include "report/figures/labels.h"

#include "base/alloc.h"
#include "base/program.h"
#include "report/figures/derived.h"
#include <stdlib.h>

/* Every font has the Latin letters, which end here. */
enum { END_OF_LATIN = 0x180 };

static text *replaced;
static size_t replaced_count;

/* gnuplot draws through Pango, which takes each character from any font that fontconfig knows. */
static bool has_font(wchar_t character) {
    static struct answer {
        wchar_t character;
        bool has_font;
    } * answers;
    static size_t count;
    if (character < END_OF_LATIN)
        return true;
    for (size_t i = 0; i < count; i++)
        if (answers[i].character == character)
            return answers[i].has_font;
    bool ran;
    char *fonts = program_output(
        (const char *[]){"fc-list", "-q", text_of(":charset=%x", (unsigned)character).s, NULL}, &ran);
    free(fonts);
    *APPEND(answers, count) = (struct answer){character, ran};
    return ran;
}

static size_t number_of(text stretch) {
    for (size_t i = 0; i < replaced_count; i++)
        if (same(replaced[i].s, stretch.s))
            return i + 1;
    *APPEND(replaced, replaced_count) = stretch;
    printf("No font was found for '%s', so the figures call it [name %zu]. On Debian or Ubuntu, the packages "
           "fonts-noto-core and fonts-noto-cjk cover most scripts.\n",
           stretch.s, replaced_count);
    return replaced_count;
}

text figure_label(const char *name) {
    text label = {""};
    wchar_t character;
    for (const char *at = name, *end; *at; at = end) {
        size_t length;
        for (end = at; *end && (length = next_character(end, &character)) && !has_font(character);)
            end += length;
        if (end > at) {
            text_append(&label, "[name %zu]", number_of(text_of("%.*s", (int)(end - at), at)));
            continue;
        }
        end += length ? length : 1;
        text_append(&label, "%.*s", (int)(end - at), length ? at : "?");
    }
    return plain(label.s);
}

void explain_stand_ins(const page *out) {
    for (size_t i = 0; i < replaced_count; i++)
        page_paragraph(out, "For want of a font, the figures say [name %zu] for %s.", i + 1, replaced[i].s);
}
