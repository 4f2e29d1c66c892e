#include "report/typed/notation.h"

#include "base/alloc.h"
#include "base/number.h"
#include <math.h>
#include <stdio.h>

/* Returns how many bytes of `at` it took; 0 if no exponent begins there. The group must hold digits alone, or
 * 2^{20+7} would pass for 2^20+7. */
static size_t take_exponent(const char *at, text *into) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    text digits = {""};
    int length = 0;
    if ((sscanf(at, "^{ %9[0-9] }%n", digits.s, &length) < 1 || !length) &&
        (sscanf(at, "<%*1[sS]%*1[uU]%*1[pP]> %9[0-9] </%*1[sS]%*1[uU]%*1[pP]>%n", digits.s, &length) < 1 ||
         !length))
        digits = (text){""};
    for (size_t digit = 0; !length && digit < COUNT_OF(raised); digit++)
        if (starts_with(at, raised[digit])) {
            text_append(&digits, "%zu", digit);
            at += strlen(raised[digit]);
            text more = {""};
            size_t rest = take_exponent(at, &more);
            text_append(&digits, "%s", rest ? more.s + 1 : "");
            length = (int)(strlen(raised[digit]) + rest);
        }
    if (length)
        text_append(into, "^%s", digits.s);
    return (size_t)length;
}

/* Takes \text{ms} and the like, as take_exponent takes an exponent. */
static size_t take_upright(const char *at, text *into) {
    text inside;
    int length = 0;
    if ((sscanf(at, "\\text{%99[^{}]}%n", inside.s, &length) < 1 || !length) &&
        (sscanf(at, "\\mathrm{%99[^{}]}%n", inside.s, &length) < 1 || !length))
        return 0;
    text_append(into, "%s", inside.s);
    return (size_t)length;
}

static size_t take_spelling(const char *at, text *into) {
    static const char *const spellings[][2] = {{"$", ""},      {"\\(", ""},   {"\\)", ""}, {"\\,", " "},
                                               {"\\;", " "},   {"\\ ", " "},  {"~", " "},  {"{,}", ","},
                                               {"\\mu ", "µ"}, {"\\mu", "µ"}, {"**", "^"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (starts_with(at, spellings[i][0])) {
            text_append(into, "%s", spellings[i][1]);
            return strlen(spellings[i][0]);
        }
    return 0;
}

text without_markup(const char *typed) {
    text t = {""};
    for (size_t taken; *typed; typed += taken ? taken : 1)
        if (!(taken = take_exponent(typed, &t)) && !(taken = take_upright(typed, &t)) &&
            !(taken = take_spelling(typed, &t)))
            text_append(&t, "%c", *typed);
    return t;
}

double take_unit(char *title) {
    size_t length = strlen(title), open = length;
    if (!length || !strchr(")]", title[length - 1]))
        return 0;
    while (open > 0 && !strchr("([", title[open - 1]))
        open--;
    if (!open)
        return 0;
    text unit = without_markup(text_of("%.*s", (int)(length - 1 - open), title + open).s);
    const char *word = unit.s + strspn(unit.s, " ");
    double seconds = seconds_in(strncasecmp(word, "in ", 3) == 0 ? word + 3 : word);
    for (open--; seconds > 0 && open > 0 && title[open - 1] == ' ';)
        open--;
    if (seconds > 0)
        title[open] = '\0';
    return seconds;
}

double unit_of(const char *title) {
    return take_unit(text_of("%s", title).s);
}

/* Returns the text without its markup, its unit, its spaces or "n=". */
static text tightened(const char *typed) {
    text title = text_of("%s", typed), tight = {""};
    take_unit(title.s);
    title = without_markup(title.s);
    for (const char *c = title.s; *c; c++)
        text_append(&tight, "%.*s", *c != ' ', c);
    return strncasecmp(tight.s, "n=", 2) == 0 ? text_of("%s", tight.s + 2) : tight;
}

size_t size_in(const char *typed) {
    enum { LARGEST_POWER_OF_TEN = 12 };
    text word = tightened(typed);
    size_t n;
    number_reading r = read_number(word.s);
    double parted = fmax(r.with_point, r.with_comma);
    if (!*r.rest && !r.has_exponent && parted >= 1 && parted <= 0x1p53 && parted == floor(parted))
        return (size_t)parted;
    if (starts_with(word.s, "10^"))
        return parse_count(word.s + 3, LARGEST_POWER_OF_TEN, &n) ? (size_t)llround(pow(10, (double)n)) : 0;
    return parse_size(word.s, &n) ? n : 0;
}

bool is_power(const char *typed) {
    return size_in(typed) && strchr(tightened(typed).s, '^');
}

bool looks_numeric(const char *typed) {
    text word = tightened(typed);
    return read_number(word.s).digits > 0;
}

bool is_title_of_sizes(const char *typed) {
    static const char WORDS[] =
        " n size sizes length elements element count number of # vector array input problem ";
    text title = text_of("%s", typed);
    take_unit(title.s);
    title = without_markup(title.s);
    size_t known = 0;
    for (char *rest = title.s, *word; (word = strsep(&rest, " _()[],"));) {
        if (*word && !strcasestr(WORDS, text_of(" %s ", word).s))
            return false;
        known += *word && strcasestr(" n size sizes length elements element ", text_of(" %s ", word).s);
    }
    return known > 0;
}
