// The answers that every binding shares, from standard input.

#include "expect.h"

enum { MOST_CELLS = 1024, MOST_OBSERVERS = 16 };

typedef struct {
    GsGrid *grid;
    GsRules rules;
    int radius;
    size_t area, count;
    GsObserver observers[MOST_OBSERVERS];
    GsPoint places[MOST_OBSERVERS];
    // Rows end to end, as the library writes them.
    uint8_t views[MOST_OBSERVERS * MOST_CELLS], sees[MOST_OBSERVERS * MOST_OBSERVERS];
} Case;

static GsEngine *engine;
static uint8_t got[MOST_OBSERVERS * MOST_CELLS];

static void read_keyword(const char *expected) {
    char word[16];
    EXPECT(scanf("%15s", word) == 1 && !strcmp(word, expected));
}

static void read_digits(uint8_t *out, size_t count) {
    while (count--) EXPECT(scanf("%1hhu", out++) == 1);
}

static int read_number(void) {
    int number;
    EXPECT(scanf("%d", &number) == 1);
    return number;
}

static bool read_case(Case *c) {
    GsBounds bounds;
    uint32_t tiling;
    int fields = scanf(" case %u %u %u %d %d %u %u %d %zu", &bounds.width, &bounds.height, &tiling, &bounds.origin.x,
                       &bounds.origin.y, &c->rules.shape, &c->rules.diagonals, &c->radius, &c->count);
    if (fields == EOF) return false;
    c->area = bounds.width * bounds.height;
    EXPECT(fields == 9 && c->area <= MOST_CELLS && c->count <= MOST_OBSERVERS);
    read_keyword("cells");
    read_digits(got, c->area);
    OK(gs_grid_new(&bounds, tiling, got, &c->grid));
    for (size_t i = 0; i < c->count; i++) {
        GsObserver *o = &c->observers[i];
        EXPECT(scanf(" observer %d %d %d %lf %lf", &o->at.x, &o->at.y, &o->radius, &o->facing, &o->arc) == 5);
        c->places[i] = o->at;
        read_digits(c->views + i * c->area, c->area);
        read_digits(c->sees + i * c->count, c->count);
    }
    return true;
}

static void check_views(const Case *c) {
    GsMask bytes = {GS_WHOLE_MAP, GS_MASK_BYTES}, bits = {GS_WHOLE_MAP, GS_MASK_BITS};
    OK(gs_fov(engine, c->grid, &c->rules, c->observers, c->count, bytes, got, sizeof got));
    EXPECT(!memcmp(got, c->views, c->count * c->area));
    for (size_t i = 0; i < c->count; i++) {
        OK(gs_fov(engine, c->grid, &c->rules, &c->observers[i], 1, bits, got, sizeof got));
        for (size_t cell = 0; cell < c->area; cell++) {
            EXPECT((got[cell / 8] >> cell % 8 & 1) == c->views[i * c->area + cell]);
        }
    }
    OK(gs_fov_union(engine, c->grid, &c->rules, c->observers + 2, 2, got, sizeof got));
    for (size_t cell = 0; cell < c->area; cell++) {
        EXPECT(got[cell] == (c->views[2 * c->area + cell] | c->views[3 * c->area + cell]));
    }
}

static void check_pairs(const Case *c) {
    GsTable *table;
    OK(gs_table_bake(engine, c->grid, &c->rules, GS_UNLIMITED, &table));
    OK(gs_matrix(engine, c->grid, &c->rules, c->observers, c->count, c->places, c->count, got, sizeof got));
    EXPECT(!memcmp(got, c->sees, c->count * c->count));
    for (size_t pair = 0; pair < c->count * c->count; pair++) {
        bool live, baked;
        OK(gs_sees(c->grid, &c->rules, &c->observers[pair / c->count], c->places[pair % c->count], &live));
        OK(gs_table_sees(table, &c->observers[pair / c->count], c->places[pair % c->count], &baked));
        EXPECT(live == c->sees[pair] && baked == live);
    }
    gs_table_free(table);
}

static void check_exposure(const Case *c) {
    uint32_t counts[MOST_CELLS];
    OK(gs_exposure(engine, c->grid, &c->rules, c->radius, counts, MOST_CELLS));
    read_keyword("exposure");
    for (size_t cell = 0; cell < c->area; cell++) EXPECT((int)counts[cell] == read_number());
}

static void check_light(const Case *c) {
    GsLights *lights;
    GsColour levels[MOST_CELLS];
    uint64_t id;
    OK(gs_lights_new(engine, c->grid, &c->rules, GS_FALLOFF_LINEAR, &lights));
    for (size_t i = 0; i < c->count; i++) {
        OK(gs_lights_add(lights, &(GsLight){{.at = c->places[i], .radius = c->radius}, {1, 0.5f, 0.25f}}, &id));
    }
    OK(gs_lights_update(engine, lights));
    OK(gs_lights_levels(engine, lights, levels, MOST_CELLS));
    read_keyword("light");
    for (size_t cell = 0; cell < c->area; cell++) EXPECT((int)(levels[cell].g * 1024) == read_number());
    gs_lights_free(lights);
}

static void check_fog(const Case *c) {
    GsFog *fog;
    uint64_t units[MOST_OBSERVERS];
    uint8_t expected[MOST_CELLS];
    OK(gs_fog_new(engine, c->grid, &c->rules, 1, &fog));
    for (size_t i = 0; i < c->count; i++) OK(gs_fog_add_unit(fog, 0, &c->observers[i], &units[i]));
    OK(gs_fog_update(engine, fog));
    for (size_t i = 0; i < c->count / 2; i++) OK(gs_fog_remove_unit(fog, units[i]));
    OK(gs_fog_update(engine, fog));
    OK(gs_fog_texture(fog, 0, got, sizeof got));
    read_keyword("fog");
    read_digits(expected, c->area);
    EXPECT(!memcmp(got, expected, c->area));
    gs_fog_free(fog);
}

int main(void) {
    static Case c;
    char comment[256];
    int cases = 0;
    while (scanf(" #%255[^\n]", comment) == 1) continue;
    OK(gs_engine_new(2, 0, &engine));
    for (; read_case(&c); cases++) {
        check_views(&c);
        check_pairs(&c);
        check_exposure(&c);
        check_light(&c);
        check_fog(&c);
        gs_grid_free(c.grid);
    }
    gs_engine_free(engine);
    EXPECT(cases > 0);
    return 0;
}
