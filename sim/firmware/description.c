// What a firmware declares, written as a scenario file would say it. The loader then checks and
// names it like any other, and a trace needs no firmware to be read.
#include <cJSON.h>

#include "sim/firmware/loaded.h"

static const char *const orders[] = {WK_ORDERS(WK_WORD_TEXT) nullptr};
static const char *const fulls[] = {WK_FULL_POLICIES(WK_WORD_TEXT) nullptr};
static const char *const modes[] = {WK_MODES(WK_WORD_TEXT) nullptr};
static const char *const needs[] = {WK_NEEDS(WK_WORD_TEXT) nullptr};
static const char *const uses[] = {WK_USES(WK_WORD_TEXT) nullptr};

typedef struct {
    const wk_firmware *firmware;
    cJSON *root;
    GHashTable *names; // from an address to what is declared there
    GString *errors;
} describer;

// The loader refuses a value that has no word.
static const char *word_for(const char *const *words, int value) {
    return value >= 0 && (guint)value < g_strv_length((char **)words) ? words[value] : "?";
}

static cJSON *new_text(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return cJSON_CreateString(valid);
}

static void put_text(cJSON *entry, const char *key, const char *text) {
    if (text) cJSON_AddItemToObject(entry, key, new_text(text));
}

static void put_number(cJSON *entry, const char *key, int64_t number) {
    cJSON_AddNumberToObject(entry, key, (double)number);
}

static void put_time(cJSON *entry, const char *key, wk_time time) {
    g_autofree char *text =
        g_strdup_printf("%" G_GUINT64_FORMAT "ns", time == WK_AT_ONCE ? 0 : MIN(time, WK_MAX_TIME));
    put_text(entry, key, text);
}

// In a graph's table, 0 means the default.
static void put_option(cJSON *entry, const char *key, wk_time time) {
    if (time) put_time(entry, key, time);
}

static void put_place(cJSON *entry, uint8_t core, wk_tier tier) {
    put_number(entry, "core", core);
    put_text(entry, "tier", word_for(wk_tier_names, tier));
}

static cJSON *list_in(cJSON *entry, const char *key) {
    cJSON *list = cJSON_GetObjectItem(entry, key);
    return list ? list : cJSON_AddArrayToObject(entry, key);
}

static cJSON *add_entry(const describer *self, const char *section, const char *name) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list_in(self->root, section), entry);
    put_text(entry, "name", name);
    return entry;
}

static const char *name_at(const describer *self, const void *address) {
    return g_hash_table_lookup(self->names, address);
}

static void put_queue(cJSON *entry, const wk_ring *ring, wk_full full) {
    put_number(entry, "capacity", ring->capacity);
    put_text(entry, "full", word_for(fulls, (int)full));
}

#define ITS(type) ((const type *)declaration->storage)

static void describe_object(const describer *self, const wk_declaration *declaration) {
    cJSON *entry = add_entry(self, "objects", declaration->name);
    put_text(entry, "kind", wk_object_kind_names[declaration->part]);
    switch (declaration->part) {
    case WK_PART_CHANNEL: put_queue(entry, &ITS(wk_channel)->ring, ITS(wk_channel)->full); break;
    case WK_PART_PUBSUB: put_queue(entry, &ITS(wk_pubsub)->ring, ITS(wk_pubsub)->full); break;
    case WK_PART_SEMAPHORE:
        put_number(entry, "permits", ITS(wk_semaphore)->spare + INT64_C(1));
        break;
    case WK_PART_VAR: put_number(entry, "value", ITS(wk_var)->value); break;
    case WK_PART_PIN: put_number(entry, "value", ITS(wk_pin)->level); break;
    case WK_PART_WATCHDOG: put_time(entry, "timeout", ITS(wk_watchdog)->timeout); break;
    case WK_PART_DMA:
        put_time(entry, "per_byte", ITS(wk_dma)->per_byte);
        put_place(entry, ITS(wk_dma)->core, ITS(wk_dma)->tier);
        break;
    case WK_PART_UART:
        put_number(entry, "baud", ITS(wk_uart)->baud);
        put_number(entry, "fifo", ITS(wk_uart)->fifo);
        break;
    case WK_PART_RESOURCE:
        put_text(entry, "use", word_for(uses, (int)ITS(wk_resource)->use));
        cJSON_AddBoolToObject(entry, "local", ITS(wk_resource)->local);
        cJSON_AddBoolToObject(entry, "provided", ITS(wk_resource)->provided);
        break;
    default: break;
    }
}

static void describe_executor(const describer *self, const wk_declaration *declaration) {
    const wk_board_executor *executor = declaration->storage;
    cJSON *entry = add_entry(self, "executors", declaration->name);
    put_place(entry, executor->core, executor->tier);
    put_text(entry, "order", word_for(orders, (int)executor->order));
}

static void describe_irq(const describer *self, const wk_declaration *declaration) {
    const wk_irq *irq = declaration->storage;
    cJSON *entry = add_entry(self, "irqs", declaration->name);
    put_place(entry, irq->core, irq->tier);
    put_text(entry, "run", declaration->name);
    if (!irq->handler)
        wk_firmware_refuse(declaration, self->errors, "%s has no handler; use WK_IRQ",
                           declaration->name);
}

// Functions are among the named addresses too.
static void put_function(const describer *self, cJSON *entry, wk_poll_fn *poll) {
    const union {
        wk_poll_fn *poll;
        const void *address;
    } function = {poll};
    const char *name = name_at(self, function.address);
    put_text(entry, "run", name ? name : "its own");
}

static void put_home(const describer *self, cJSON *entry, const wk_declaration *declaration) {
    const char *name = declaration->home ? name_at(self, declaration->home) : nullptr;
    put_text(entry, "executor", name);
    if (declaration->home && !name)
        wk_firmware_refuse(declaration, self->errors, "the executor of %s needs a WK_NAME",
                           declaration->name);
}

static void describe_task(const describer *self, const wk_declaration *declaration) {
    cJSON *entry = add_entry(self, "tasks", declaration->name);
    put_home(self, entry, declaration);
    put_function(self, entry, declaration->poll);
    put_text(entry, "start", "never");
}

static const char *name_of_slot(const describer *self, const wk_executor_slot *slot) {
    return slot ? name_at(self, WK_CONTAINER_OF(slot, wk_board_executor, slot)) : nullptr;
}

static void put_resources(const describer *self, cJSON *entry, const char *key,
                          wk_resource *const *resources, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_at(self, resources[i]);
        if (name)
            cJSON_AddItemToArray(list_in(entry, key), new_text(name));
        else
            wk_firmware_refuse(self->firmware->graph, self->errors,
                               "each resource of the row %s needs a WK_NAME",
                               entry->child->valuestring);
    }
}

static void put_deps(const describer *self, cJSON *entry, const wk_node_spec *row) {
    for (uint32_t i = 0; i < row->dep_count; i++) {
        const char *name = name_at(self, row->deps[i].node);
        g_autofree char *dep =
            g_strjoin(" ", name, word_for(needs, (int)row->deps[i].need), nullptr);
        if (name)
            cJSON_AddItemToArray(list_in(entry, "deps"), new_text(dep));
        else
            wk_firmware_refuse(self->firmware->graph, self->errors, "the row %s %s", row->name,
                               wk_graph_flaw_text(WK_GRAPH_UNKNOWN_DEP));
    }
}

static void describe_row(const describer *self, const wk_node_spec *row) {
    cJSON *entry = add_entry(self, row->pool ? "pools" : "nodes", row->name);
    if (row->pool) {
        put_number(entry, "min", row->pool->min);
        put_number(entry, "max", row->pool->max);
        put_option(entry, "cooldown", row->pool->cooldown);
    } else {
        put_text(entry, "mode", word_for(modes, (int)row->mode));
    }
    put_function(self, entry, row->run);
    put_text(entry, "executor", name_of_slot(self, row->executor));
    put_number(entry, "priority", row->priority);
    cJSON_AddBoolToObject(entry, "disabled", row->disabled);
    put_deps(self, entry, row);
    put_resources(self, entry, "resources", row->resources, row->resource_count);
    put_resources(self, entry, "provides", row->provides, row->provide_count);
    put_option(entry, "slot_timeout", row->slot_timeout);
    put_option(entry, "ack_timeout", row->ack_timeout);
    put_option(entry, "beat_timeout", row->beat_timeout);
    put_number(entry, "beat_window", MAX(row->beat_window, 1));
}

static void describe_graph(const describer *self, const wk_declaration *declaration) {
    const wk_graph *graph = declaration->graph;
    if (declaration != self->firmware->graph) {
        wk_firmware_refuse(declaration, self->errors, "a firmware can name only one graph");
        return;
    }
    cJSON *entry = cJSON_AddObjectToObject(self->root, "supervisor");
    put_home(self, entry, declaration);
    put_text(entry, "default_executor", name_of_slot(self, graph->default_executor));
    for (uint32_t i = 0; i < graph->row_count; i++)
        g_hash_table_insert(self->names, graph->rows[i].node, (gpointer)graph->rows[i].name);
    for (uint32_t i = 0; i < graph->row_count; i++) {
        if (graph->rows[i].name && graph->rows[i].node)
            describe_row(self, &graph->rows[i]);
        else
            wk_firmware_refuse(declaration, self->errors, "row %u needs a node and a name", i);
    }
}

static void describe(const describer *self, const wk_declaration *declaration) {
    if (declaration->is_extern) return;
    switch (declaration->part) {
    case WK_PART_EXECUTOR: describe_executor(self, declaration); break;
    case WK_PART_IRQ: describe_irq(self, declaration); break;
    case WK_PART_TASK: describe_task(self, declaration); break;
    case WK_PART_GRAPH: describe_graph(self, declaration); break;
    case WK_PART_NODE:
        wk_firmware_refuse(declaration, self->errors,
                           "a node has the name in its row; use WK_NAME_GRAPH");
        break;
    default:
        if (declaration->part <= WK_PART_RESOURCE) describe_object(self, declaration);
    }
}

// A file goes by its last name, where that tells it apart, so a trace is the same from any folder.
static void describe_files(const describer *self) {
    const GPtrArray *files = self->firmware->files;
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < files->len; i++) {
        char *name = g_path_get_basename(files->pdata[i]);
        g_hash_table_insert(counts, name, g_hash_table_contains(counts, name) ? nullptr : counts);
    }
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_path_get_basename(files->pdata[i]);
        const bool is_unique = g_hash_table_lookup(counts, name);
        cJSON_AddItemToArray(list_in(self->root, "sources"),
                             new_text(is_unique ? name : files->pdata[i]));
    }
}

char *wk_firmware_describe(const wk_firmware *firmware, GString *errors) {
    g_autoptr(GHashTable) names = g_hash_table_new(nullptr, nullptr);
    const describer self = {firmware, cJSON_CreateObject(), names, errors};
    const size_t errors_before = errors->len;
    for (guint i = 0; i < firmware->declarations->len; i++) {
        const wk_declaration *declaration = wk_declaration_at(firmware, i);
        const union {
            wk_poll_fn *poll;
            void *address;
        } function = {declaration->poll};
        g_hash_table_insert(names, declaration->storage ? declaration->storage : function.address,
                            (gpointer)declaration->name);
    }
    for (guint i = 0; i < firmware->declarations->len; i++)
        describe(&self, wk_declaration_at(firmware, i));
    describe_files(&self);
    char *printed = cJSON_PrintUnformatted(self.root);
    char *text = errors->len == errors_before ? g_strdup(printed) : nullptr;
    cJSON_free(printed);
    cJSON_Delete(self.root);
    return text;
}
