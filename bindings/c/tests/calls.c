// Changes, lists, files and refusals. It writes a table in the current folder.

#include <math.h>

#include "expect.h"

static GsEngine *engine;
static GsGrid *hall;
static const GsObserver west = {.at = {0, 0}, .radius = GS_UNLIMITED};
static const GsPoint door = {3, 0}, east = {7, 0};

static void grids_and_shots(void) {
    GsBounds bounds;
    GsPoint path[8];
    uint8_t cell;
    size_t count;
    OK(gs_grid_bounds(hall, &bounds));
    OK(gs_grid_cell(hall, door, &cell));
    EXPECT(bounds.width == 8 && bounds.height == 1 && cell == GS_WALL);
    OK(gs_shot(hall, NULL, &west, east, NULL, 0, &count));
    EXPECT(count == 3);
    FAILS(gs_shot(hall, NULL, &west, door, path, 3, &count), BUFFER_TOO_SMALL, "4 are needed");
    OK(gs_shot(hall, NULL, &west, door, path, count, &count));
    EXPECT(count == 4 && path[3].x == door.x);
}

static void tables(void) {
    GsTable *baked, *opened, *copied;
    GsGrid *changed;
    uint8_t bytes[1024], seen[2];
    size_t size;
    OK(gs_table_bake(engine, hall, NULL, 20, &baked));
    OK(gs_table_grid(baked, &changed));
    OK(gs_grid_set_cell(changed, door, GS_WINDOW));
    OK(gs_grid_set_cell(changed, (GsPoint){5, 0}, GS_BUSH));
    OK(gs_table_update(engine, baked, changed));
    OK(gs_table_save(baked, "hall.gsv"));
    OK(gs_table_open("hall.gsv", &opened));
    OK(gs_table_to_bytes(opened, NULL, 0, &size));
    FAILS(gs_table_to_bytes(opened, bytes, size - 1, &size), BUFFER_TOO_SMALL, "needed");
    OK(gs_table_to_bytes(opened, bytes, sizeof bytes, &size));
    for (size_t cut = 0; cut < size; cut++) FAILS(gs_table_from_bytes(bytes, cut, &copied), BAD_TABLE, "table");
    OK(gs_table_from_bytes(bytes, size, &copied));
    OK(gs_table_sees_pairs(engine, copied, (GsObserver[]){west, west}, (GsPoint[]){{5, 0}, east}, 2, seen, 2));
    EXPECT(seen[0] && !seen[1]);
    gs_table_free(opened);
    FAILS(gs_table_open("absent.gsv", &opened), SYSTEM, "absent.gsv");
    EXPECT(opened == NULL);
    gs_table_free(baked);
    gs_table_free(copied);
    gs_grid_free(changed);
}

static void lights(void) {
    GsLights *lights;
    GsLight torch = {west, {1, 0, 0}};
    GsColour level;
    uint64_t id;
    OK(gs_lights_new(engine, hall, NULL, GS_FALLOFF_NONE, &lights));
    FAILS(gs_lights_add(lights, &torch, &id), INVALID_ARGUMENT, "limited radius");
    torch.source.radius = 1;
    OK(gs_lights_add(lights, &torch, &id));
    torch.source.radius = 7;
    OK(gs_lights_set(lights, id, &torch));
    OK(gs_lights_set_cell(lights, door, GS_FLOOR));
    OK(gs_lights_set_ambient(lights, &(GsColour){0, 0, 0.5f}));
    OK(gs_lights_update(engine, lights));
    OK(gs_lights_level(lights, east, &level));
    EXPECT(level.r == 1 && level.g == 0 && level.b == 0.5f);
    OK(gs_lights_remove(lights, id));
    FAILS(gs_lights_remove(lights, id), NOT_FOUND, "light");
    gs_lights_free(lights);
}

static void fog(void) {
    GsFog *fog;
    GsSighting sighting;
    GsPoint cells[8];
    uint64_t scout, guard;
    uint8_t known;
    size_t count;
    OK(gs_fog_new(engine, hall, NULL, 2, &fog));
    OK(gs_fog_add_unit(fog, 0, &west, &scout));
    OK(gs_fog_add_unit(fog, 1, &(GsObserver){.at = {5, 0}}, &guard));
    OK(gs_fog_move_unit(fog, guard, east));
    OK(gs_fog_set_cell(fog, door, GS_FLOOR));
    OK(gs_fog_update(engine, fog));
    OK(gs_fog_revealed(fog, 0, cells, 8, &count));
    EXPECT(count == 8);
    OK(gs_fog_set_unit(fog, scout, &(GsObserver){.radius = 6}));
    OK(gs_fog_update(engine, fog));
    OK(gs_fog_hidden(fog, 0, cells, 8, &count));
    EXPECT(count == 1 && cells[0].x == east.x);
    OK(gs_fog_sightings(fog, 0, &sighting, 1, &count));
    EXPECT(count == 1 && sighting.unit == guard && sighting.team == 1 && sighting.visibility == GS_REMEMBERED);
    OK(gs_fog_set_allied(fog, 0, 1, true));
    OK(gs_fog_update(engine, fog));
    OK(gs_fog_visibility(fog, 0, east, &known));
    EXPECT(known == GS_VISIBLE);
    FAILS(gs_fog_visibility(fog, 2, east, &known), NOT_FOUND, "team");
    FAILS(gs_fog_texture(fog, 0, &known, 1), BUFFER_TOO_SMALL, "8 are needed");
    gs_fog_free(fog);
}

static void refusals(void) {
    GsGrid *grid;
    GsEngine *small;
    GsMask whole = {GS_WHOLE_MAP, GS_MASK_BYTES};
    uint8_t out[16] = {0};
    uint32_t counts[8];
    size_t size;
    bool seen;
    FAILS(gs_grid_new(&(GsBounds){.width = 1u << 31, .height = 1}, 0, out, &grid), INVALID_ARGUMENT, "each side");
    FAILS(gs_grid_new(&(GsBounds){.width = 1, .height = 1}, 5, NULL, &grid), INVALID_ARGUMENT, "tiling");
    FAILS(gs_grid_new(&(GsBounds){.width = 1, .height = 1}, 0, (uint8_t[]){9}, &grid), INVALID_ARGUMENT, "cell code");
    FAILS(gs_grid_set_cell(hall, door, 4), INVALID_ARGUMENT, "cell code");
    FAILS(gs_sees(NULL, NULL, &west, east, &seen), INVALID_ARGUMENT, "grid is null");
    FAILS(gs_sees(hall, NULL, &west, east, NULL), INVALID_ARGUMENT, "output is null");
    FAILS(gs_sees(hall, NULL, &west, (GsPoint){INT32_MIN, INT32_MAX}, &seen), INVALID_ARGUMENT, "outside");
    FAILS(gs_sees(hall, &(GsRules){.shape = 4}, &west, east, &seen), INVALID_ARGUMENT, "shape");
    FAILS(gs_sees(hall, NULL, &(GsObserver){.arc = NAN}, east, &seen), INVALID_ARGUMENT, "arc");
    FAILS(gs_fov(engine, hall, NULL, NULL, 1, whole, out, 16), INVALID_ARGUMENT, "observers is null");
    FAILS(gs_fov(engine, hall, NULL, &west, SIZE_MAX, whole, out, 16), INVALID_ARGUMENT, "longer than memory");
    FAILS(gs_fov(engine, hall, NULL, &west, 1, whole, out, 7), BUFFER_TOO_SMALL, "8 are needed");
    FAILS(gs_fov(engine, hall, NULL, (GsObserver[]){west, {.radius = -2}}, 2, whole, out, 16), INVALID_ARGUMENT,
          "observer 1");
    OK(gs_fov(engine, hall, NULL, NULL, 0, whole, NULL, 0));
    FAILS(gs_mask_size(hall, (GsMask){INT32_MAX, GS_MASK_BYTES}, SIZE_MAX, &size), TOO_LARGE, "masks");
    FAILS(gs_table_open("\xff", &(GsTable *){NULL}), INVALID_ARGUMENT, "UTF-8");
    FAILS(gs_engine_new(UINT32_MAX, 0, &small), SYSTEM, "limit");
    OK(gs_engine_new(1, 16, &small));
    FAILS(gs_exposure(small, hall, NULL, 3, counts, 8), TOO_LARGE, "limit");
    gs_engine_free(small);
    gs_engine_free(NULL);
}

int main(void) {
    EXPECT(strchr(gs_version(), '.'));
    OK(gs_engine_new(0, 0, &engine));
    OK(gs_grid_new(&(GsBounds){.width = 8, .height = 1}, GS_TILING_SQUARE, (uint8_t[8]){[3] = GS_WALL}, &hall));
    grids_and_shots();
    tables();
    lights();
    fog();
    refusals();
    gs_engine_free(engine);
    gs_grid_free(hall);
    return 0;
}
