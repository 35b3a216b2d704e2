// Spans and captions: the other things that watch the trace for patterns.
#include "sim/scenario/parts/parts.h"

static const char *const pairings[] = {WK_PAIRINGS(WK_WORD_TEXT) nullptr};

// clang-format off
#define WK_FILLED wk_span_decl
const wk_shape wk_span_shape = WK_SHAPE("a span",
    WK_NAME_KEY,
    {"from", "the pattern that opens it", WK_AS(PATTERN, from), .required = true},
    {"to", "the pattern that closes it", WK_AS(PATTERN, to), .required = true},
    {"deadline", "how long it may stay open", WK_AS(TIME, deadline), .initial = WK_NEVER},
    {"pair", "which open span a `to` closes", WK_AS(WORD, pair), .words = pairings});
#undef WK_FILLED

#define WK_FILLED wk_caption_decl
// Without `when`, the pattern's keys stand beside `text`.
const wk_shape wk_caption_shape = WK_SHAPE("a caption",
    {"text", "what the lab shows", WK_AS(TEXT, text), .required = true},
    {"when", "the pattern, for one that has a `text` of its own", WK_AS(PATTERN, pattern)});
// clang-format on

void wk_declare_spans(wk_loader *loader, const wk_item *list) {
    wk_span_decl *spans = WK_NEW_FOR(loader, wk_span_decl, list, &loader->scenario->span_count);
    loader->scenario->spans = spans;
    WK_EACH(item, loader, list) {
        spans[item.index].id = wk_declare(loader, &item, WK_ROLE_SPAN, item.index, WK_IS_SPAN);
    }
}

static void check_has_value(wk_loader *loader, const wk_item *span, const wk_pattern *pattern) {
    const wk_event_shape *shape = &wk_event_shapes[pattern->kind];
    for (size_t i = 0; i < shape->field_count; i++)
        if (g_str_equal(shape->fields[i].name, "value")) return;
    wk_fail(loader, span,
            "it pairs by \"value\", which the event %s does not have; use send, recv, drop or set, "
            "or pair by \"order\"",
            wk_event_names[pattern->kind]);
}

void wk_read_spans(wk_loader *loader, const wk_item *list) {
    WK_EACH(item, loader, list) {
        wk_span_decl *span = WK_EDIT(wk_span_decl, &loader->scenario->spans[item.index]);
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_span_shape, span, &fields);
        if (!fields.sound || span->pair != WK_PAIR_VALUE) continue;
        check_has_value(loader, &item, &span->from);
        if (span->to.kind != span->from.kind) check_has_value(loader, &item, &span->to);
    }
}

void wk_read_captions(wk_loader *loader, const wk_item *list) {
    wk_caption_decl *captions =
        WK_NEW_FOR(loader, wk_caption_decl, list, &loader->scenario->caption_count);
    loader->scenario->captions = captions;
    WK_EACH(item, loader, list) {
        wk_caption_decl *caption = &captions[item.index];
        wk_fields fields;
        if (wk_peek(&item, "when").json)
            wk_read_fields(loader, &item, &wk_caption_shape, caption, &fields);
        else
            wk_read_pattern_with(loader, &item, &wk_caption_shape, caption, &caption->pattern);
    }
}
