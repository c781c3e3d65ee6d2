using static Gridsight.Marshalling;

namespace Gridsight
{
    /// <summary>Lights on a copy of a map. Changes show after <see cref="Update"/>.</summary>
    public sealed class LightMap : Handle
    {
        readonly Engine engine;

        public LightMap(Engine engine, Map map, Falloff falloff = Falloff.Linear, Rules rules = default(Rules))
        {
            this.engine = engine;
            Check(Native.gs_lights_new(engine, map, ref rules, falloff, out handle));
        }

        public LightId Add(Lamp lamp)
        {
            Check(Native.gs_lights_add(this, ref lamp, out var id));
            return id;
        }

        /// <summary>Moves or changes a light.</summary>
        public void Set(LightId id, Lamp lamp) => Check(Native.gs_lights_set(this, id, ref lamp));

        public void Remove(LightId id) => Check(Native.gs_lights_remove(this, id));

        public void SetCell(Point at, Cell cell) => Check(Native.gs_lights_set_cell(this, at, cell));

        /// <summary>Changes the light that is added to every cell, at once.</summary>
        public void SetAmbient(Colour ambient) => Check(Native.gs_lights_set_ambient(this, ref ambient));

        /// <summary>Applies the changes so far, redoing only the lights that they affect.</summary>
        public void Update() => Check(Native.gs_lights_update(engine, this));

        public Colour Level(Point at)
        {
            Check(Native.gs_lights_level(this, at, out var level));
            return level;
        }

        /// <summary>Writes the light on every cell, row by row.</summary>
        public void Levels(Colour[] levels) =>
            Check(Native.gs_lights_levels(engine, this, ref First(levels), Capacity(levels)));

        protected override bool ReleaseHandle() { Native.gs_lights_free(handle); return true; }
    }
}
