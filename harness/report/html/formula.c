/* Writes a formula of TeX as MathML, which browsers show without a script. It knows what a report on speed
 * needs: fractions, roots, scripts, text, Greek letters and the usual signs. A formula that has anything else
 * is shown as it was typed. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdlib.h>

/* Each command is followed by its character. */
#define LETTERS                                                                                                           \
    " alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ nu ν" \
    " xi ξ pi π rho ρ sigma σ tau τ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ"    \
    " Pi Π Sigma Σ Phi Φ Omega Ω infty ∞ partial ∂ log log ln ln exp exp min min max max lim lim sin sin"         \
    " cos cos tan tan "
#define SIGNS                                                                                                                    \
    " times × cdot ⋅ div ÷ pm ± mp ∓ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ equiv ≡" \
    " propto ∝ ll ≪ gg ≫ lt < gt > to → rightarrow → Rightarrow ⇒ implies ⇒ leftarrow ← in ∈ sum ∑ prod ∏" \
    " int ∫ lceil ⌈ rceil ⌉ lfloor ⌊ rfloor ⌋ langle ⟨ rangle ⟩ dots … ldots … cdots ⋯ mid ∣ bmod mod"     \
    " mod mod { { } } | ‖ % % & & # # _ _ $ $ "

enum { DEEPEST = 40 };

typedef struct {
    const char *at;
    int depth;
    bool failed;
} reader;

static char *row_until(reader *r, const char *end);

static text character_of(const char *table, const char *command) {
    for (const char *at = table + 1; *at; at = strchr(strchr(at, ' ') + 1, ' ') + 1)
        if (starts_with(at, text_of("%s ", command).s))
            return text_of("%.*s", (int)strcspn(at + strlen(command) + 1, " "), at + strlen(command) + 1);
    return (text){""};
}

/* These return markup, for the caller to free. */
static char *token(const char *tag, const char *attributes, const char *plain) {
    char *escaped = escaped_html(plain), *markup = new_text("<%s%s>%s</%s>", tag, attributes, escaped, tag);
    free(escaped);
    return markup;
}

/* It frees its parts, of which the last two may be NULL. */
static char *joined(const char *tag, char *first, char *second, char *third) {
    char *markup = new_text("<%s>%s%s%s</%s>", tag, first, second ? second : "", third ? third : "", tag);
    free(first), free(second), free(third);
    return markup;
}

static void skip_spaces(reader *r) {
    r->at += strspn(r->at, " \t\r\n");
}

static bool takes(reader *r, const char *start) {
    skip_spaces(r);
    const bool is_there = starts_with(r->at, start);
    r->at += is_there ? strlen(start) : 0;
    return is_there;
}

/* A space at either end of a text would be dropped, unless it is one that does not break. */
static char *words(reader *r) {
    text said = {""};
    r->failed = r->failed || !takes(r, "{");
    for (; *r->at && *r->at != '}'; r->at++) {
        r->at += *r->at == '\\' && r->at[1] && strchr("_%&#$ ", r->at[1]);
        r->failed = r->failed || *r->at == '{' || *r->at == '\\';
        text_append(&said, *r->at == ' ' ? "\u00A0" : "%c", *r->at);
    }
    r->failed = r->failed || !takes(r, "}") || is_shortened(&said);
    return token("mtext", "", said.s);
}

static char *atom(reader *r, bool is_argument);

/* The sign after \left or \right grows with what it encloses. A point stands for none. */
static char *delimiter(reader *r) {
    char *sign = takes(r, ".") ? new_text("<mo></mo>") : atom(r, true),
         *fixed = strstr(sign, " stretchy=\"false\"");
    if (fixed)
        memmove(fixed, strchr(fixed, '>'), strlen(strchr(fixed, '>')) + 1);
    return sign;
}

static char *command(reader *r) {
    size_t length = 0;
    while (isalpha((unsigned char)r->at[length]))
        length++;
    const text name = text_of("%.*s", length ? (int)length : 1, r->at);
    const text letter = character_of(LETTERS, name.s), sign = character_of(SIGNS, name.s);
    r->at += strlen(name.s);
    if (list_matches("frac,dfrac,tfrac", name.s)) {
        char *above = atom(r, true);
        return joined("mfrac", above, atom(r, true), NULL);
    }
    if (same(name.s, "sqrt")) {
        char *degree = takes(r, "[") ? row_until(r, "]") : NULL;
        return joined(degree ? "mroot" : "msqrt", atom(r, true), degree, NULL);
    }
    if (same(name.s, "left")) {
        char *left = delimiter(r), *inside = row_until(r, "\\right");
        return joined("mrow", left, inside, delimiter(r));
    }
    if (list_matches("bar,overline,hat", name.s))
        return joined("mover", atom(r, true), token("mo", "", name.s[0] == 'h' ? "^" : "‾"), NULL);
    if (list_matches("text,textrm,texttt,mathrm,operatorname", name.s))
        return words(r);
    if (list_matches("quad,qquad", name.s) || (name.s[0] && strchr(",;: !", name.s[0])))
        return new_text("<mspace width=\"%sem\"></mspace>", name.s[0] == 'q'   ? "1"
                                                            : name.s[0] == '!' ? "0"
                                                                               : "0.2");
    r->failed = r->failed || (!letter.s[0] && !sign.s[0]);
    if (same(letter.s, name.s)) /* a function, such as log, stands apart from its argument */
        return token("mo", "", letter.s);
    return letter.s[0] ? token("mi", "", letter.s) : token("mo", " stretchy=\"false\"", sign.s);
}

/* As in TeX, an argument without braces is one character, even of a number. */
static char *atom(reader *r, bool is_argument) {
    skip_spaces(r);
    const char first = *r->at;
    size_t length = first ? next_character(r->at, &(wchar_t){0}) : 0;
    if (r->failed || !length || strchr("}^_&", first) || r->depth == DEEPEST) {
        r->failed = true;
        return new_text("%s", "");
    }
    if (first == '{' || first == '\\') {
        r->at++;
        r->depth++;
        char *markup = first == '{' ? row_until(r, "}") : command(r);
        r->depth--;
        return markup;
    }
    if (isdigit((unsigned char)first) && !is_argument)
        length = strspn(r->at, "0123456789.");
    const text typed = text_of("%.*s", (int)length, r->at);
    r->at += length;
    if (ispunct((unsigned char)first))
        return token("mo", " stretchy=\"false\"", first == '-' ? "−" : typed.s);
    return token(isdigit((unsigned char)first) ? "mn" : "mi", "", typed.s);
}

static char *with_scripts(reader *r) {
    char *base = atom(r, false), *below = takes(r, "_") ? atom(r, true) : NULL;
    char *above = takes(r, "^") ? atom(r, true) : NULL;
    below = !below && takes(r, "_") ? atom(r, true) : below;
    if (!below && !above)
        return base;
    return joined(!above ? "msub" : below ? "msubsup" : "msup", base, below, above);
}

/* An end of "" is that of the formula. */
static char *row_until(reader *r, const char *end) {
    char *row = NULL;
    size_t length;
    FILE *out = open_memstream(&row, &length);
    for (skip_spaces(r); !r->failed && (*end ? !takes(r, end) : *r->at); skip_spaces(r)) {
        char *next = with_scripts(r);
        fputs(next, out);
        free(next);
    }
    fclose(out);
    return joined("mrow", row, NULL, NULL);
}

/* In "$5 or $10" and "$5-$10", the dollars are money. A formula within a line neither begins nor ends with a
 * space, and does not break off after a number. */
static bool is_between_prices(const char *tex) {
    const size_t amount = strspn(tex, "0123456789.,");
    return !*tex || *tex == ' ' || tex[strlen(tex) - 1] == ' ' ||
           (amount && list_matches("-,/,–", tex + amount));
}

void write_formula(FILE *out, const char *tex, bool is_display) {
    reader r = {tex, 0, .failed = !is_display && is_between_prices(tex)};
    char *markup = row_until(&r, "");
    const char *dollars = is_display ? "$$" : "$";
    if (r.failed)
        write_between(out, dollars, tex, dollars);
    else
        fprintf(out, "<math%s>%s</math>", is_display ? " display=\"block\"" : "", markup);
    free(markup);
}
