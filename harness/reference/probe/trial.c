/* Sets up the probe's problems, calls the reference on them, and words a crash. */
#include "reference/probe/trial.h"

#include "base/alloc.h"
#include "platform/clock.h"
#include "platform/worker.h"
#include "reference/inputs/fill.h"
#include "reference/size.h"

enum { SECONDS_A_CALL = 5 };
static const size_t MOST_BYTES = (size_t)1 << 30;
static const double SECONDS_A_LOOP = 0.25;

/* Exact data, that with zeros and real data are always tried. */
bool trial_goes_on(trial *t, size_t done, size_t wanted) {
    if (!done)
        t->deadline = clock_of_thread() + SECONDS_A_LOOP;
    return done < wanted && (done <= DATA_REAL || clock_of_thread() < t->deadline);
}

typedef struct {
    trial *trial;
    isalab_shape shape;
    bool is_taken;
} choice;

static void choose(void *argument) {
    choice *c = argument;
    problem *p = &c->trial->problem;
    problem_choose_shape(p, c->shape);
    c->is_taken = reference_takes(p, &(text){""}) && footprint(p) <= MOST_BYTES;
    c->trial->recipe = recipe_of(p);
}

/* Guarded, since a stated length may divide by a dimension. */
bool trial_choose(trial *t, element_type type, size_t data, size_t size, isalab_shape shape) {
    const workload *w = &t->reference->workload;
    t->problem =
        (problem){w, w->cases[0], type, size, data < DATA_DRAWN ? (dataset)data : DATA_DRAWN, .seed = 1};
    t->problem.draw = data < DATA_DRAWN ? 0 : data - draw_number(0);
    choice c = {t, shape, false};
    t->has_no_lengths = crash_guard(choose, &c, &(uintptr_t){0}) != 0;
    return c.is_taken && has_dataset(w, type, t->problem.data) && t->problem.data != DATA_UNIFORM;
}

/* A length such as n - k + 1 allows only one order of unequal dimensions. */
bool choose_plainly(trial *t, element_type type, size_t data, size_t number) {
    static const size_t sizes[PLAIN_SHAPES] = {201, 300, 443};
    trial_choose(t, type, data, sizes[number], (isalab_shape){0});
    const isalab_shape equal = t->problem.shape;
    for (size_t attempt = 0; attempt < 3; attempt++) {
        isalab_shape shape = equal;
        for (size_t d = 0; d < shape.rank; d++)
            shape.extent[d] += number + (attempt == 2 ? 0 : attempt == 0 ? shape.rank - 1 - d : d);
        if (trial_choose(t, type, data, 0, rounded_up(&t->reference->workload, shape)))
            return true;
    }
    return false;
}

size_t plain_shape_count(const trial *t) {
    return t->reference->workload.rank ? PLAIN_SHAPES : 1;
}

bool choose_data(trial *t, size_t data) {
    return choose_plainly(t, first_type(&t->reference->workload), data, data % PLAIN_SHAPES);
}

void trial_fill(trial *t) {
    problem *p = &t->problem;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        pages *memory = &t->memory[i];
        if (!memory->start || memory->bytes < bytes_of(p, i)) {
            pages_unmap(memory);
            if (!pages_map_sparse(memory, bytes_of(p, i)))
                worker_abandon("needs more memory than there is");
        }
        p->arrays[i] = memory->start + (t->at_start ? 0 : memory->bytes - bytes_of(p, i));
        draw_array(p, &t->recipe, i, (span){0, length_of(p, i)});
    }
}

call_end trial_reshape(trial *t) {
    worker_calling(THE_REFERENCE, SECONDS_A_CALL);
    call_end end = try_stage(&t->problem, ISALAB_BEFORE, 0);
    worker_returned();
    if (!end.signal && is_reset(&t->problem))
        reset_outputs(&t->problem);
    return end;
}

/* The thread's own time, so that a busy machine does not make the reference look slow. */
call_end trial_call(trial *t, const problem *p, int build) {
    worker_calling(THE_REFERENCE, build == ISALAB_TRACED ? 10 * SECONDS_A_CALL : SECONDS_A_CALL);
    double start = clock_of_thread();
    call_end end = try_reference(p, build, FE_TONEAREST);
    t->seconds = clock_of_thread() - start;
    worker_returned();
    return end;
}

call_end trial_run(trial *t, int build) {
    trial_fill(t);
    call_end end = trial_reshape(t);
    return end.signal ? end : trial_call(t, &t->problem, build);
}

call_end trial_run_all(trial *t) {
    call_end end = {0};
    for (int i = 0; i < 4 && !end.signal; i++) {
        t->at_start = i % 2;
        end = trial_run(t, i < 2 ? ISALAB_O0 : ISALAB_ORACLE);
    }
    t->at_start = false;
    return end;
}

char *trial_snapshot(const trial *t) {
    const problem *p = &t->problem;
    char *all = allocate(footprint(p) + 1, 1), *next = all;
    for (size_t i = 0; i < array_count(p->workload); next += bytes_of(p, i++))
        for (size_t k = 0, bytes = bytes_of(p, i); k < field_count(p, i); k++) {
            const element_field f = field_at(p, i, k);
            size_t run = p->workload->arrays[i].record ? type_size(f.type) : bytes;
            for (size_t at = f.offset; at<bytes; at += run> f.stride ? run : f.stride)
                memcpy(next + at, (char *)p->arrays[i] + at, run);
        }
    return all;
}

size_t array_at_fault(const trial *t, const call_end *end) {
    for (size_t i = 0; i < array_count(t->problem.workload); i++)
        if ((end->signal == SIGSEGV || end->signal == SIGBUS) && pages_enclose(&t->memory[i], end->address))
            return i;
    return MAX_ARRAYS;
}

#define INDEX_REMEDY                                                                                         \
    "If an input is used as an index, give its range with '#pragma isalab values(NAME, LOW..HIGH)', or set " \
    "it "                                                                                                    \
    "with the pragma before"

static text overrun_remedy(const trial *t, size_t array) {
    const char *name = t->problem.workload->arrays[array].name;
    text remedy = text_of("Give its length with '#pragma isalab length(%s, EXPRESSION)'", name);
    if (element_bytes(&t->problem, array) == 1 && !t->problem.workload->arrays[array].is_string)
        text_append(&remedy, ", or if it ends at a zero, say '#pragma isalab string(%s)'", name);
    if (t->problem.workload->rank)
        text_append(
            &remedy,
            ". If it takes only some sizes, say which with the pragma least, multiple or power_of_two");
    return remedy;
}

bool refuse_for_crash(const trial *t, const call_end *end, error *e) {
    const problem *p = &t->problem;
    size_t array = array_at_fault(t, end);
    text who = end->stage == ISALAB_ITSELF
                   ? (text){""}
                   : text_of("has %s, which ", t->reference->described->stage_names[end->stage]);
    text where = text_of("at %s", problem_size_text(p).s);
    if (p->data != DATA_EXACT)
        text_append(&where, ", when %s", recipe_words(p, &t->recipe).s);
    if (array == MAX_ARRAYS)
        return BAD_INPUT(
            e, "%scrashed (%s) %s. %s", who.s, strsignal(end->signal), where.s,
            end->signal == SIGFPE ? "Keep its divisors from 0 with '#pragma isalab values(NAME, LOW..HIGH)'"
            : end->signal == SIGABRT
                ? "State what it asserts with the pragmas least, multiple, power_of_two, values and before"
                : "Look for a pointer or an index that leaves its array. " INDEX_REMEDY);
    const char *name = p->workload->arrays[array].name;
    long offset = (long)(end->address - (uintptr_t)p->arrays[array]), size = (long)element_bytes(p, array);
    if (offset < 0)
        return BAD_INPUT(
            e,
            "%stouches %s[%ld], before the start of the array, %s. Have %s point to the first element "
            "that is used, and give its length with '#pragma isalab length(%s, EXPRESSION)'. " INDEX_REMEDY,
            who.s, name, (offset - size + 1) / size, where.s, name, name);
    return BAD_INPUT(e, "%stouches %s[%ld], where %s has %zu elements, %s. %s. " INDEX_REMEDY, who.s, name,
                     offset / size, name, length_of(p, array), where.s, overrun_remedy(t, array).s);
}
