#include "sim/scenario/json/syntax.h"

#include <string.h>

#include "sim/scenario/scenario.h"

constexpr int MAX_DEPTH =
    4 * WK_MAX_NESTING;               // a step of a `select` is three levels inside the last
constexpr int MAX_NUMBER_LENGTH = 63; // cJSON's

// The text ends in a NUL, which no rule accepts, so only `fail` needs to know where the end is.
typedef struct {
    const char *at, *end;
    GPtrArray *numbers;
    wk_syntax_fault fault;
} scanner;

static bool fail_at(scanner *s, const char *at, const char *cause) {
    s->fault = (wk_syntax_fault){cause, at};
    return false;
}

// What is wrong with a character wherever it stands between values, or null.
static const char *stray_cause(const char *at) {
    const gunichar letter = g_utf8_get_char(at);
    if (letter == '#' || (letter == '/' && (at[1] == '/' || at[1] == '*')))
        return "JSON has no comments; put the remark in a \"note\" key, which any object may have";
    if (letter == '`') return "this is a backtick, as in a Markdown code fence; remove that line";
    if (letter == '\'') return "JSON has no single quotes; use straight double quotes (\")";
    if (letter >= 0x2018 && letter <= 0x201f)
        return "this is a typographic (curly) quote; use straight double quotes (\")";
    if (letter > 0x7f && (g_unichar_isspace(letter) || g_unichar_iszerowidth(letter)))
        return "this is a no-break space or another invisible character; use a plain space";
    if (g_unichar_iscntrl(letter)) return "this is a control character; remove it";
    return nullptr;
}

static bool fail(scanner *s, const char *cause) {
    if (s->at == s->end)
        return fail_at(s, s->at, "the file ends too early; a closing ] or } is missing");
    const char *stray = stray_cause(s->at);
    return fail_at(s, s->at, stray ? stray : cause);
}

static void skip_space(scanner *s) {
    while (*s->at == ' ' || *s->at == '\n' || *s->at == '\r' || *s->at == '\t') s->at++;
}

static bool take(scanner *s, char wanted) {
    const bool found = *s->at == wanted;
    s->at += found;
    return found;
}

// The code unit of a \uXXXX escape, or -1 if none is here.
static int32_t escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i])) return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static bool scan_escape(scanner *s) {
    constexpr int LENGTH = 6;
    constexpr int HIGH = 0xd800 >> 10;
    constexpr int LOW = 0xdc00 >> 10;
    if (s->at[1] && strchr("\"\\/bfnrt", s->at[1])) {
        s->at += 2;
        return true;
    }
    const int32_t unit = escaped_unit(s->at);
    if (unit < 0) return fail(s, "this is not an escape of JSON; write a backslash as \\\\");
    if (unit == 0) return fail(s, "text cannot hold \\u0000, the NUL character; remove it");
    const int32_t next = MAX(escaped_unit(s->at + LENGTH), 0);
    const bool is_pair = unit >> 10 == HIGH && next >> 10 == LOW;
    if (!is_pair && (unit >> 10 == HIGH || unit >> 10 == LOW))
        return fail(s, "this escape is half of a surrogate pair; write the character itself");
    s->at += is_pair ? 2 * LENGTH : LENGTH;
    return true;
}

static bool scan_string(scanner *s) {
    const char *start = s->at++;
    for (;;) {
        const char *at = s->at;
        while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') at++;
        s->at = at;
        if (take(s, '"')) return true;
        if (at == s->end || *at == '\n' || *at == '\r')
            return fail_at(s, start,
                           "this text has no closing quote on its line; add the \", or write a "
                           "line break as \\n");
        if (*at != '\\')
            return fail_at(s, at,
                           "text cannot hold a raw tab or control character; write \\t or \\u00XX");
        if (!scan_escape(s)) return false;
    }
}

static bool take_digits(scanner *s) {
    const char *start = s->at;
    while (g_ascii_isdigit(*s->at)) s->at++;
    return s->at > start;
}

static bool scan_number(scanner *s) {
    const char *start = s->at;
    take(s, '-');
    if (s->at[0] == '0' && g_ascii_isdigit(s->at[1]))
        return fail_at(s, start, "a number cannot have a leading zero; remove it");
    bool sound = take_digits(s) && (!take(s, '.') || take_digits(s));
    if (sound && (take(s, 'e') || take(s, 'E'))) {
        if (!take(s, '-')) take(s, '+');
        sound = take_digits(s);
    }
    if (!sound || *s->at == '.' || *s->at == '_' || (*s->at == 'x' && s->at[-1] == '0'))
        return fail_at(s, start, "this is not a number of JSON; write it like 12, -3 or 0.5");
    if (g_unichar_isalpha(g_utf8_get_char(s->at + strspn(s->at, " "))))
        return fail_at(s, start, "a time goes in double quotes with its unit, as in \"10ms\"");
    if (s->at - start > MAX_NUMBER_LENGTH)
        return fail_at(s, start, "this number is too long; the limit is 63 characters");
    g_ptr_array_add(s->numbers, (char *)start);
    return true;
}

static bool scan_literal(scanner *s) {
    static const char *const literals[] = {"true", "false", "null"};
    size_t length = 0;
    while (g_ascii_isalnum(s->at[length])) length++;
    for (size_t i = 0; i < WK_COUNT_OF(literals); i++) {
        if (length != strlen(literals[i]) || g_ascii_strncasecmp(s->at, literals[i], length) != 0)
            continue;
        if (strncmp(s->at, literals[i], length) != 0)
            return fail(s, "JSON writes true, false and null in lower case");
        s->at += length;
        return true;
    }
    return fail(
        s, length ? "this word is not a value of JSON; write a number, or text in double quotes"
                  : "a value is missing here");
}

static bool scan_key(scanner *s) {
    if (g_ascii_isdigit(*s->at) && s->at[-1] == ',' && g_ascii_isdigit(s->at[-2]))
        return fail_at(
            s, s->at - 1,
            "a number cannot hold a decimal comma or a thousands comma; write 1.5 or 1500");
    if (*s->at != '"') return fail(s, "a key in double quotes should be here");
    if (!scan_string(s)) return false;
    skip_space(s);
    return take(s, ':') || fail(s, "a colon is missing after the key");
}

static bool fail_after_value(scanner *s) {
    switch (*s->at) {
    case ']': return fail(s, "this ] closes a {; a } is missing before it, or it is one too many");
    case '}': return fail(s, "this } closes a [; a ] is missing before it, or it is one too many");
    case ':': return fail(s, "a key belongs in an object; a { or a ] is missing before it");
    case ';': return fail(s, "JSON separates with a comma, not a semicolon");
    default: return fail(s, "a comma is missing before this");
    }
}

static bool scan_value(scanner *s, int depth);

static bool scan_container(scanner *s, char closer, int depth) {
    if (depth > MAX_DEPTH)
        return fail(s, "this is nested too deep; the limit is steps nested 64 deep");
    s->at++;
    skip_space(s);
    if (take(s, closer)) return true;
    for (;;) {
        if (closer == '}' && !scan_key(s)) return false;
        if (!scan_value(s, depth)) return false;
        skip_space(s);
        if (take(s, closer)) return true;
        const char *comma = s->at;
        if (!take(s, ',')) return fail_after_value(s);
        skip_space(s);
        if (*s->at == closer) return fail_at(s, comma, "JSON allows no trailing comma; remove it");
    }
}

static bool scan_value(scanner *s, int depth) {
    skip_space(s);
    const char first = *s->at;
    if (first == '"') return scan_string(s);
    if (first == '{') return scan_container(s, '}', depth + 1);
    if (first == '[') return scan_container(s, ']', depth + 1);
    if (g_ascii_isdigit(first) || first == '-' || first == '+' || first == '.')
        return scan_number(s);
    return scan_literal(s);
}

static bool check_encoding(scanner *s) {
    const char *bad = nullptr;
    if (g_utf8_validate_len(s->at, (gsize)(s->end - s->at), &bad)) return true;
    const bool has_mark =
        g_str_has_prefix(s->at, "\xff\xfe") || g_str_has_prefix(s->at, "\xfe\xff");
    if (has_mark || (!*bad && bad < s->at + 2))
        return fail_at(s, s->at, "the file is UTF-16 or UTF-32, or not text; save it as UTF-8");
    return fail_at(s, bad,
                   *bad ? "this byte is not valid UTF-8; save the file in the UTF-8 encoding"
                        : "this is a NUL byte, which text cannot hold; remove it");
}

wk_syntax_fault wk_syntax_check(const GString *text, GPtrArray *numbers) {
    scanner s = {.at = text->str, .end = text->str + text->len, .numbers = numbers};
    if (!check_encoding(&s)) return s.fault;
    skip_space(&s);
    if (s.at == s.end) {
        fail_at(&s, text->str,
                "the file is empty; a scenario is a JSON object, such as {\"tasks\": [...]}");
    } else if (scan_value(&s, 0)) {
        skip_space(&s);
        if (s.at < s.end)
            fail(&s, "there is text after the end of the scenario; remove it, or a } that comes "
                     "too early");
    }
    return s.fault;
}
