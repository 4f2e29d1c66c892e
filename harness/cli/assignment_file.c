/* Reads an assignment through libinih. Each mistake is named with its line. */
#include "cli/assignment_file.h"

#include "base/alloc.h"
#include "base/files.h"
#include "load/source.h"
#include <ctype.h>
#include <ini.h>
#include <math.h>
#include <stdlib.h>

#define PART_KEYS "language, function, vector_bits, points, deduct, speedup"

static const struct {
    const char *key;
    int flag;
} SETTINGS[] = {{"reference", REFERENCE}, {"as", AS},
                {"type", TYPE},           {"include", INCLUDE},
                {"min_n", MIN_N},         {"sizes", SIZES},
                {"runs", RUNS},           {"seed", SEED},
                {"isa", ISA_FLAG},        {"abi", ABI},
                {"args", ARGS},           {"call_limit", CALL_LIMIT},
                {"launch", LAUNCH},       {"time_limit", TIME_LIMIT}};

typedef struct {
    assignment_file *file;
    const char *rest; /* of the text */
    int line;
    part *part; /* of the current section; NULL in [assignment] and before any */
    bool has_section;
    text keys; /* that the section has had, between commas */
    int part_lines[MOST_PARTS], speedup_line;
    error problem;
    int problem_line;
} parser;

static bool refuse(parser *p, int line, text why) {
    if (!p->problem_line)
        error_set(&p->problem, EXIT_USAGE, "%s, line %d: %s", p->file->path, p->problem_line = line, why.s);
    return false;
}

static void begin_section(parser *p, const char *line) {
    assignment *a = &p->file->assignment;
    text name = {""};
    sscanf(line, "[ %100[^]\r\n]", name.s);
    for (char *end = strchr(name.s, '\0'); end > name.s && end[-1] == ' ';)
        *--end = '\0';
    p->has_section = true;
    p->keys = (text){""};
    p->part = NULL;
    if (strcasecmp(name.s, "assignment") == 0)
        return;
    for (size_t i = 0; i < a->part_count; i++)
        if (strcasecmp(a->parts[i].name.s, name.s) == 0)
            refuse(p, p->line, text_of("there is already a part named %s", name.s));
    if (!name.s[0] || !is_utf8(name.s) || list_matches_any_case("student,score,note", name.s))
        refuse(p, p->line, text_of("a part needs a name in UTF-8, other than student, score and note"));
    if (a->part_count == MOST_PARTS)
        refuse(p, p->line, text_of("an assignment has at most %d parts", MOST_PARTS));
    if (p->problem_line)
        return;
    p->part_lines[a->part_count] = p->line;
    p->part = &a->parts[a->part_count++];
    *p->part = (part){name, .points = (double)NAN};
}

/* libinih gives neither line numbers nor empty sections, and would join an indented line to the one before.
 */
static char *next_line(char *into, int room, void *argument) {
    parser *p = argument;
    if (!*p->rest || p->problem_line)
        return NULL;
    const char *line = p->rest + strspn(p->rest, " \t");
    const int length = (int)strcspn(line, ";\r\n");
    p->rest += line_length(p->rest);
    p->line++;
    if (length + 2 > room && *line != '#')
        refuse(p, p->line, text_of("a line has at most %d characters before its comment", room - 2));
    else if (*line == '[' && memchr(line, ']', (size_t)length))
        begin_section(p, line);
    snprintf(into, (size_t)room, "%.*s\n", *line == '#' ? 0 : length, line);
    return into;
}

/* From 0 up, with a decimal point. It moves past the number and any spaces. */
static bool take_number(const char **at, double *number) {
    char *end;
    *number = strtod(*at, &end);
    const bool ok = end > *at && isfinite(*number) && *number >= 0 && *number <= 1e6;
    *at = end + strspn(end, " \t");
    return ok;
}

static bool read_width(part *p, const char *item) {
    double bits;
    const bool ok =
        take_number(&item, &bits) && !*item && (bits == 0 || bits == 128 || bits == 256 || bits == 512);
    p->widths |= ok ? 1u << (unsigned)bits / WIDTH_STEP : 0;
    return ok;
}

static bool read_deduction(part *p, const char *item) {
    for (aspect a = TAILS; a < ASPECT_COUNT; a++) {
        if (!starts_with(item, aspect_names[a]) || p->deductible >> a & 1)
            continue;
        item += strlen(aspect_names[a]);
        item += strspn(item, " :");
        p->deductible |= 1u << a;
        return take_number(&item, &p->deductions[a]) && !*item;
    }
    return false;
}

static bool read_threshold(part *p, const char *item) {
    struct threshold t;
    if (p->threshold_count == MOST_THRESHOLDS || !take_number(&item, &t.speedup) || t.speedup == 0 ||
        *item++ != ':' || !take_number(&item, &t.points) || *item)
        return false;
    p->thresholds[p->threshold_count++] = t;
    return true;
}

static bool read_function(part *p, const char *item) {
    text_join(&p->functions, ",", text_of("%.*s", (int)strcspn(item, " \t"), item).s);
    item += strcspn(item, " \t");
    return !item[strspn(item, " \t")];
}

static bool read_list(part *p, const char *value, bool (*read_item)(part *, const char *)) {
    text list = text_of("%s", value);
    bool ok = true;
    for (char *rest = list.s, *item; ok && (item = strsep(&rest, ","));)
        ok = item[strspn(item, " \t")] && read_item(p, item + strspn(item, " \t"));
    return ok;
}

/* NULL; or what was expected. */
static const char *read_part_key(part *p, const char *key, const char *value) {
    if (same(key, "language")) {
        p->language = text_of("%s", list_matches_any_case("asm,assembly", value) ? "asm"
                                    : list_matches_any_case("c,c++", value)      ? "c"
                                    : list_matches_any_case("cuda", value)       ? "cuda"
                                                                                 : "");
        return p->language.s[0] ? NULL : "asm, c or cuda";
    }
    if (same(key, "function"))
        return read_list(p, value, read_function) ? NULL : "names or patterns, with commas between";
    if (same(key, "vector_bits"))
        return read_list(p, value, read_width) ? NULL : "0, 128, 256 or 512, or several with commas between";
    if (same(key, "deduct"))
        return read_list(p, value, read_deduction) ? NULL
                                                   : "a list such as 'convention 5, n_zero 0', with each of "
                                                     "tails, n_zero, alignment, bounds, "
                                                     "convention and races at most once";
    if (same(key, "speedup"))
        return read_list(p, value, read_threshold)
                   ? NULL
                   : "up to 8 speedups, each with its points, as in '2: 5, 4: 10'";
    return take_number(&value, &p->points) && !*value ? NULL : "a number from 0 up, such as 30 or 7.5";
}

static bool read_setting(parser *p, const char *key, const char *value) {
    assignment_file *file = p->file;
    text keys = text_of("title");
    if (same(key, "title"))
        return (file->assignment.title = text_of("%s", value), is_utf8(value)) ||
               refuse(p, p->line, text_of("the title is not UTF-8; save the file as UTF-8"));
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const int flag = SETTINGS[i].flag;
        const bool is_relative = (flag == REFERENCE || flag == INCLUDE) && *value != '/';
        text_join(&keys, ", ", SETTINGS[i].key);
        if (!same(key, SETTINGS[i].key))
            continue;
        free(file->values[flag]);
        char *given = file->values[flag] = new_text(
            "%.*s%s", is_relative ? (int)(file_name(file->path) - file->path) : 0, file->path, value);
        for (char *from = given, *to = given; (flag == SIZES || flag == ARGS) && (*to = *from); from++)
            to += *from != ' ';
        file->lines[flag] = p->line;
        return true;
    }
    return refuse(p, p->line, text_of("[assignment] has no key '%s'; its keys are %s", key, keys.s));
}

static bool read_key(parser *p, const char *key, const char *value) {
    if (!p->has_section)
        return refuse(p, p->line, text_of("%s comes before any section; begin with [assignment]", key));
    if (list_matches(p->keys.s, key))
        return refuse(p, p->line, text_of("%s is given twice in this section", key));
    text_join(&p->keys, ",", key);
    if (!*value)
        return refuse(p, p->line, text_of("%s has no value", key));
    if (!p->part)
        return read_setting(p, key, value);
    if (!list_matches("language,function,vector_bits,points,deduct,speedup", key))
        return refuse(p, p->line, text_of("a part has no key '%s'; its keys are " PART_KEYS, key));
    p->speedup_line = same(key, "speedup") && !p->speedup_line ? p->line : p->speedup_line;
    const char *expected = read_part_key(p->part, key, value);
    return !expected || refuse(p, p->line, text_of("%s is '%s'; expected %s", key, value, expected));
}

/* A key may be in any case, and a value in quotes. */
static int take_key(void *argument, const char *section, const char *key, const char *value) {
    const size_t length = strlen(value), quotes = length > 1 && *value == '"' && value[length - 1] == '"';
    text lower = text_of("%s", key);
    (void)section;
    for (char *c = lower.s; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return read_key(argument, lower.s, text_of("%.*s", (int)(length - 2 * quotes), value + quotes).s);
}

static void check_whole(parser *p, const char *const given[]) {
    const assignment *a = &p->file->assignment;
    for (size_t i = 0; i < a->part_count; i++) {
        if (isnan(a->parts[i].points))
            refuse(p, p->part_lines[i], text_of("the part %s has no points", a->parts[i].name.s));
        if (a->parts[i].widths && same(a->parts[i].language.s, "cuda"))
            refuse(p, p->part_lines[i],
                   text_of("the part %s is CUDA, which has no vector_bits", a->parts[i].name.s));
    }
    if (p->speedup_line && !given[SIZES])
        refuse(p, p->speedup_line, text_of("speedup needs sizes, under [assignment]"));
    if (!given[REFERENCE] && !given[AS])
        refuse(p, 1, text_of("[assignment] needs a reference, as in 'reference = stencil.c'"));
    if (!a->part_count)
        refuse(p, p->line, text_of("there is no part; add a section such as [scalar], with its points"));
}

bool assignment_read(assignment_file *file, const char *path, const char *given[], error *e) {
    error why;
    *file = (assignment_file){.path = path};
    char *title = as_utf8(file_name(path));
    file->assignment.title = text_of("%.*s", (int)strcspn(title, "."), title);
    free(title);
    if (!is_readable(path, &why) || !is_text_file(path, &why))
        return BAD_INPUT(e, "%s %s", path, why.text);
    char *contents = read_stream(fopen(path, "re"), NULL);
    parser p = {file, .rest = after_byte_order_mark(contents)};
    const int bad_line = ini_parse_stream(next_line, &p, take_key, &p);
    free(contents);
    if (bad_line > 0 && (!p.problem_line || bad_line < p.problem_line))
        return BAD_INPUT(e, "%s, line %d: expected [section] or key = value", path, bad_line);
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        given[flag] = given[flag] ? given[flag] : file->values[flag];
    check_whole(&p, given);
    if (p.problem_line)
        *e = p.problem;
    return !p.problem_line;
}

void assignment_free(assignment_file *file) {
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        free(file->values[flag]);
}

/* Errors about a flag begin with its name, and those about the reference with its path. */
void name_line_in(error *e, const assignment_file *file, const char *const given[]) {
    const error plain = *e;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const int flag = SETTINGS[i].flag;
        const char *value = file->values[flag];
        const text start = flag == REFERENCE && value ? text_of("%.*s ", (int)strcspn(value, ":"), value)
                                                      : text_of("--%s ", flag_name(flag));
        if (value && given[flag] == value && starts_with(plain.text, start.s))
            error_set(e, plain.status, "%s, line %d: %s %s", file->path, file->lines[flag], SETTINGS[i].key,
                      plain.text + (flag == REFERENCE ? 0 : strlen(start.s)));
    }
}
