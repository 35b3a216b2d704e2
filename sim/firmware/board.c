// The functions of wk_board.h that need to know who is calling.
#include "sim/run/script/steps.h"

void wk_board_suspends(const char *file, uint32_t line) {
    const wk_scene *scene = wk_this_scene();
    wk_suspension *const suspension = &wk_acting(scene)->suspension;
    if (suspension->step) return;
    suspension->step = wk_firmware_step(scene->run->options.firmware, file, line);
}

static wk_id name_of(const wk_var *var) {
    const wk_id id = wk_firmware_name_at(wk_this_scene()->run->options.firmware, var);
    WK_REQUIRE(id, "a var needs a WK_NAME before it is used");
    return id;
}

int32_t wk_var_get(const wk_var *var) {
    return wk_evaluate(wk_acting(wk_this_scene()), (wk_value){.variable = name_of(var)});
}

void wk_var_set(wk_var *var, int32_t value) {
    wk_write(wk_acting(wk_this_scene()), name_of(var), value);
}
