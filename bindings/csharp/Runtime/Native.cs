using System;
using System.Runtime.InteropServices;

namespace Gridsight
{
    /// <summary>The functions of gridsight.h. A buffer to fill is passed as its first item.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "gridsight_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gs_last_error();

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_engine_new(int threads, ulong memoryLimit, out IntPtr engine);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gs_engine_free(IntPtr engine);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_grid_new(ref MapBounds bounds, Tiling tiling, Cell[] cells, out IntPtr grid);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gs_grid_free(IntPtr grid);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_grid_bounds(Map grid, out MapBounds bounds);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_grid_cell(Map grid, Point at, out Cell cell);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_grid_set_cell(Map grid, Point at, Cell cell);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_mask_size(Map grid, Mask mask, UIntPtr count, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fov(Engine engine, Map grid, ref Rules rules, Observer[] observers,
            UIntPtr count, Mask mask, ref byte seen, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fov(Engine engine, Map grid, ref Rules rules, ref Observer observer,
            UIntPtr one, Mask mask, ref byte seen, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fov_union(Engine engine, Map grid, ref Rules rules, Observer[] observers,
            UIntPtr count, ref byte seen, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_sees(Map grid, ref Rules rules, ref Observer from, Point to, out byte seen);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_shot(Map grid, ref Rules rules, ref Observer from, Point to,
            ref Point path, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_matrix(Engine engine, Map grid, ref Rules rules, Observer[] observers,
            UIntPtr observerCount, Point[] targets, UIntPtr targetCount, ref byte seen, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_exposure(Engine engine, Map grid, ref Rules rules, int radius,
            ref uint counts, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_bake(Engine engine, Map grid, ref Rules rules, int radius,
            out IntPtr table);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_open(byte[] path, out IntPtr table);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_from_bytes(byte[] bytes, UIntPtr size, out IntPtr table);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gs_table_free(IntPtr table);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_save(Table table, byte[] path);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_to_bytes(Table table, ref byte bytes, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_grid(Table table, out IntPtr grid);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_sees(Table table, ref Observer from, Point to, out byte seen);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_sees_pairs(Engine engine, Table table, Observer[] observers,
            Point[] targets, UIntPtr count, ref byte seen, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_table_update(Engine engine, Table table, Map grid);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_new(Engine engine, Map grid, ref Rules rules, Falloff falloff,
            out IntPtr lights);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gs_lights_free(IntPtr lights);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_add(LightMap lights, ref Lamp light, out LightId id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_set(LightMap lights, LightId id, ref Lamp light);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_remove(LightMap lights, LightId id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_set_cell(LightMap lights, Point at, Cell cell);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_set_ambient(LightMap lights, ref Colour ambient);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_update(Engine engine, LightMap lights);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_level(LightMap lights, Point at, out Colour level);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_lights_levels(Engine engine, LightMap lights, ref Colour levels,
            UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_new(Engine engine, Map grid, ref Rules rules, int teams, out IntPtr fog);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gs_fog_free(IntPtr fog);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_add_unit(Fog fog, int team, ref Observer observer, out UnitId unit);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_set_unit(Fog fog, UnitId unit, ref Observer observer);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_move_unit(Fog fog, UnitId unit, Point to);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_remove_unit(Fog fog, UnitId unit);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_set_cell(Fog fog, Point at, Cell cell);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_set_allied(Fog fog, int a, int b, [MarshalAs(UnmanagedType.U1)] bool allied);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_update(Engine engine, Fog fog);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_visibility(Fog fog, int team, Point at, out Visibility visibility);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_texture(Fog fog, int team, ref byte texture, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_revealed(Fog fog, int team, ref Point cells, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_hidden(Fog fog, int team, ref Point cells, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status gs_fog_sightings(Fog fog, int team, ref Sighting sightings, UIntPtr capacity,
            out UIntPtr count);
    }
}
