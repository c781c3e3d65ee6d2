using static Gridsight.Marshalling;

namespace Gridsight
{
    /// <summary>What each team sees and remembers of a copy of a map. Changes show after an update.</summary>
    public sealed class Fog : Handle
    {
        readonly Engine engine;

        /// <summary>Fog for up to 64 teams, numbered from 0.</summary>
        public Fog(Engine engine, Map map, int teams = 1, Rules rules = default(Rules))
        {
            this.engine = engine;
            Check(Native.gs_fog_new(engine, map, ref rules, teams, out handle));
        }

        public UnitId AddUnit(int team, Observer observer)
        {
            Check(Native.gs_fog_add_unit(this, team, ref observer, out var unit));
            return unit;
        }

        /// <summary>Replaces a unit's place, radius and cone.</summary>
        public void SetUnit(UnitId unit, Observer observer) => Check(Native.gs_fog_set_unit(this, unit, ref observer));

        public void MoveUnit(UnitId unit, Point to) => Check(Native.gs_fog_move_unit(this, unit, to));

        public void RemoveUnit(UnitId unit) => Check(Native.gs_fog_remove_unit(this, unit));

        public void SetCell(Point at, Cell cell) => Check(Native.gs_fog_set_cell(this, at, cell));

        /// <summary>Starts or ends an alliance, in which each team sees what the other's units see.</summary>
        public void SetAllied(int a, int b, bool allied) => Check(Native.gs_fog_set_allied(this, a, b, allied));

        /// <summary>Applies the changes so far. The cost follows what changed, and never the map's area.</summary>
        public void Update() => Check(Native.gs_fog_update(engine, this));

        public Visibility VisibilityAt(int team, Point at)
        {
            Check(Native.gs_fog_visibility(this, team, at, out var visibility));
            return visibility;
        }

        /// <summary>Writes every cell's <see cref="Visibility"/>, row by row.</summary>
        public void Texture(int team, byte[] cells) =>
            Check(Native.gs_fog_texture(this, team, ref First(cells), Capacity(cells)));

        /// <summary>Lists the cells that came into view in the last update, and returns how many.</summary>
        public int Revealed(int team, ref Point[] cells)
        {
            var status = Native.gs_fog_revealed(this, team, ref First(cells), Capacity(cells), out var count);
            return Grew(status, ref cells, count) ? Revealed(team, ref cells) : (int)count;
        }

        /// <summary>Lists the cells that went out of view in the last update, and returns how many.</summary>
        public int Hidden(int team, ref Point[] cells)
        {
            var status = Native.gs_fog_hidden(this, team, ref First(cells), Capacity(cells), out var count);
            return Grew(status, ref cells, count) ? Hidden(team, ref cells) : (int)count;
        }

        /// <summary>Lists the enemies that a team sees or remembers, and returns how many.</summary>
        public int Sightings(int team, ref Sighting[] enemies)
        {
            var status = Native.gs_fog_sightings(this, team, ref First(enemies), Capacity(enemies), out var count);
            return Grew(status, ref enemies, count) ? Sightings(team, ref enemies) : (int)count;
        }

        protected override bool ReleaseHandle() { Native.gs_fog_free(handle); return true; }
    }
}
