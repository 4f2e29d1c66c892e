/* libarchive only reads here. The caller writes each file itself, so no entry can make a link or set a mode.
 */
#include "grade/reader.h"

#include "base/alloc.h"
#include "base/text.h"
#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { BLOCK_BYTES = 1 << 16 };

bool is_archive(const char *path) {
    return list_matches_any_case("*.zip,*.7z,*.rar,*.tar,*.tar.*,*.tgz,*.tbz2,*.txz,*.gz", path);
}

bool is_clutter(const char *path) {
    return list_matches(".[!.]*,*/.[!.]*,CMakeFiles*,*/CMakeFiles*,__MACOSX*,*/__MACOSX*", path);
}

static bool complain(const reader *r, error *e) {
    const char *why = archive_error_string(r->archive);
    return FAILED(e, "%s", why ? why : "it is damaged");
}

/* Only these formats, since some others would have libarchive run a program. */
static int open_archive(reader *r, const char *path) {
    static int (*const supports[])(struct archive *) = {
        archive_read_support_format_zip,   archive_read_support_format_7zip,
        archive_read_support_format_tar,   archive_read_support_format_rar,
        archive_read_support_format_rar5,  archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd};
    r->archive = archive_read_new();
    for (size_t i = 0; i < COUNT_OF(supports); i++)
        supports[i](r->archive);
    return archive_read_open_filename(r->archive, path, BLOCK_BYTES);
}

static int open_folder(reader *r, const char *path, const char *inner) {
    char *start = new_text("%s/%s", path, *inner ? inner : ".");
    r->top_length = strlen(path) + 1;
    r->archive = archive_read_disk_new();
    archive_read_disk_set_behavior(r->archive, ARCHIVE_READDISK_NO_XATTR);
    const int status = archive_read_disk_open(r->archive, start);
    free(start);
    return status;
}

bool reader_open(reader *r, const char *path, const char *inner, error *e) {
    struct stat facts = {0};
    stat(path, &facts);
    *r = (reader){.is_folder = S_ISDIR(facts.st_mode),
                  .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)};
    return (r->is_folder ? open_folder(r, path, inner) : open_archive(r, path)) >= ARCHIVE_WARN ||
           complain(r, e);
}

void reader_close(reader *r) {
    archive_read_free(r->archive);
    if (r->utf8)
        freelocale(r->utf8);
    free(r->path);
}

/* Without empty parts and ".", and with Windows's slashes turned, as some of its programs write them. */
static void set_path(reader *r, const char *given) {
    char *parts = as_utf8(given), *to = r->path = allocate(strlen(parts) + 1, 1);
    r->escapes = !r->is_folder && (*parts == '/' || *parts == '\\' || (*parts && parts[1] == ':'));
    for (char *rest = parts, *part; (part = strsep(&rest, r->is_folder ? "/" : "/\\"));) {
        r->escapes = r->escapes || same(part, "..");
        if (*part && !same(part, "."))
            to += sprintf(to, "%s%s", to > r->path ? "/" : "", part);
    }
    free(parts);
}

/* libarchive gives names in the encoding of the locale, and none at all if that lacks their letters. */
bool reader_next(reader *r, error *e) {
    struct archive_entry *entry = NULL;
    const locale_t before = uselocale(r->utf8);
    const int status = archive_read_next_header(r->archive, &entry);
    const bool has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    const char *name = has_entry ? archive_entry_pathname(entry) : NULL;
    uselocale(before);
    if (!has_entry)
        return status != ARCHIVE_EOF && complain(r, e);
    free(r->path);
    set_path(r, !name ? "unnamed" : name + (strlen(name) >= r->top_length ? r->top_length : 0));
    r->on_disk = r->is_folder ? name : NULL;
    r->bytes = (size_t)archive_entry_size(entry);
    r->kind = archive_entry_filetype(entry) == AE_IFDIR                                     ? A_FOLDER
              : archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) ? A_FILE
                                                                                            : A_LINK;
    return true;
}

void reader_enter(reader *r) {
    if (r->is_folder && r->kind == A_FOLDER)
        archive_read_disk_descend(r->archive);
}

bool reader_copy(reader *r, FILE *out, size_t most, size_t *bytes, error *e) {
    char block[BLOCK_BYTES];
    la_ssize_t got = 0;
    for (*bytes = 0; *bytes <= most && (got = archive_read_data(r->archive, block, sizeof block)) > 0;)
        *bytes += fwrite(block, 1, (size_t)got, out) == (size_t)got ? (size_t)got : most + 1;
    return got >= 0 || complain(r, e);
}
