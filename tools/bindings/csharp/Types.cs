// The enums and structs of pf.h, laid out as they are there. The contracts are those in pf.h.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // Native code fills the private fields.

namespace Pf
{
    public enum Status
    {
        Ok, NoPath, StartBlocked, GoalBlocked, OutOfBounds, Partial, InProgress, ShortBuffer,
        OutOfNodes, OutOfMemory, BadArgument, UnsupportedMethod, StaleIndex, WorldChanged,
        CannotRead, NotAnArtifact, WrongVersion, Truncated, Damaged, NoZstd, WrongMap,
        TooManyLinks
    }

    public enum Method
    {
        Auto, Labels, Ch, ChAstar, Hpa, Trees, Dijkstra, Astar, CanonicalAstar, CanonicalDijkstra,
        Jps, BoundedJps, Polyanya, BlockAstar
    }

    public enum MapKind { Grid, Graph, Mesh }

    public enum Moves
    {
        Eight, Four, Any, CutOne, CutBoth, HexOddRows, HexEvenRows, HexOddColumns, HexEvenColumns,
        DiamondOddRows, DiamondEvenRows, DiamondOddColumns, DiamondEvenColumns
    }

    public enum EditKind { Cells, Face, Link, Barriers, GridLink, Obstacle = 16, MeshLink }

    public enum Edge { Open, Wall, OneWay, AsBuilt }

    public enum Shape { Cylinder, Box, Outline }

    public enum Direction : byte
    {
        East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast, AtGoal, TakeLink,
        Unreached
    }

    [Flags]
    public enum OpenFlags : uint { None = 0, Trusted = 1, Copy = 2 }

    [Flags]
    public enum PathFlags : uint { None = 0, Steps = 1, Smooth = 2, Closest = 4, StepOut = 8, FollowGround = 16 }

    [Flags]
    public enum SnapshotFlags : uint { None = 0, StageOnly = 1 }

    [Flags]
    public enum FlowFlags : uint { None = 0, Outward = 1 }

    /// <summary>What a cell costs to cross, in hundredths.</summary>
    public static class TerrainCost
    {
        public const ushort Blocked = 0, Plain = 100;
        /// <summary>In a cost layer.</summary>
        public const ushort Closed = 0xFFFF;
    }

    /// <summary>A cell of a grid. Y grows downwards.</summary>
    public struct Cell : IEquatable<Cell>
    {
        public int X, Y;

        public Cell(int x, int y) { X = x; Y = y; }

        public bool Equals(Cell other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);
        public override int GetHashCode() => unchecked(Y * 65599 + X);
        public override string ToString() => $"{X},{Y}";
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);
    }

    /// <summary>A place on a mesh. The height picks between floors.</summary>
    public struct Position
    {
        public double X, Y, Height;

        public Position(double x, double y, double height = 0) { X = x; Y = y; Height = height; }
    }

    /// <summary>A position to keep from frame to frame. Any hint is safe.</summary>
    public struct MeshPoint
    {
        public Position Position;
        public uint Hint;
    }

    public struct MeshHit
    {
        public MeshPoint Point;
        public double Distance, NormalX, NormalY;
    }

    /// <summary>Bits 0, 1 and 2 of Walls are set if the sides AB, BC and CA are walls.</summary>
    public struct MeshTriangle
    {
        public Position A, B, C;
        public uint Face, Walls;
    }

    public struct CellRectangle
    {
        public Cell Corner;
        public int Width, Height;

        public CellRectangle(int x, int y, int width, int height)
        {
            Corner = new Cell(x, y);
            Width = width;
            Height = height;
        }
    }

    /// <summary>Stairs, a ladder or a teleporter. Its cost is in steps over plain ground.</summary>
    public struct GridLink
    {
        public Cell From, To;
        public double Cost;
        int oneWay;

        public GridLink(Cell from, Cell to, double cost, bool oneWay = false)
        {
            From = from;
            To = to;
            Cost = cost;
            this.oneWay = oneWay ? 1 : 0;
        }

        public bool OneWay => oneWay != 0;
    }

    /// <summary>A kind of unit. Without a terrain for each of the 256 tiles, it has the grid's.</summary>
    public sealed class GridAgent
    {
        public string Name;
        public int Size = 1;
        public ushort[] Terrain;
    }

    /// <summary>Native function pointers. The default is malloc and free.</summary>
    public struct NativeAllocator
    {
        public IntPtr Allocate, Release, User;
    }

    public struct MapInfo
    {
        public MapKind Kind;
        public uint AgentCount, LinkCount;
        public Moves Moves;
        public int Width, Height;
        public Cell Origin;
        public uint FirstNode, NodeCount;
        int hasCoordinates, hasHeights;
        public ulong SourceHash;

        public bool HasCoordinates => hasCoordinates != 0;
        public bool HasHeights => hasHeights != 0;
    }

    public struct PathInfo
    {
        public double Cost;
        IntPtr count;

        /// <summary>Of points; with ShortBuffer, the room that is needed.</summary>
        public int Count => (int)count;
    }

    /// <summary>One path of a batch: the Count points from First.</summary>
    public struct BatchPath
    {
        public double Cost;
        IntPtr first, count;
        public Status Status;
        public uint LinkCount;

        public int First => (int)first;
        public int Count => (int)count;
    }

    /// <summary>The path takes the link to its point of this index.</summary>
    public struct LinkUse
    {
        public uint Point, Link;
    }

    /// <summary>Valid until the next call on its query.</summary>
    public struct QueryReport
    {
        public ulong Expanded, Generated;
        IntPtr links, linkCount;

        public int LinkCount => (int)linkCount;

        public LinkUse GetLink(int index)
        {
            if (index < 0 || index >= LinkCount) throw new ArgumentOutOfRangeException(nameof(index));
            return new LinkUse
            {
                Point = (uint)Marshal.ReadInt32(links, index * 8),
                Link = (uint)Marshal.ReadInt32(links, index * 8 + 4)
            };
        }
    }

    /// <summary>A length or a direction in the ground plane of a mesh.</summary>
    public struct Offset
    {
        public double X, Y;

        public Offset(double x, double y) { X = x; Y = y; }
    }

    /// <summary>An outline's corners are given to World.AddObstacle.</summary>
    public struct Obstacle
    {
        public Shape Shape;
        public Position Base;
        public Offset Heading;
        public double Height, Radius;
        public Offset HalfSize;
        internal IntPtr corners, cornerCount;

        public int CornerCount => (int)cornerCount;

        /// <summary>For one from World.GetObstacle, until the next commit.</summary>
        public Offset GetCorner(int index)
        {
            if (index < 0 || index >= CornerCount) throw new ArgumentOutOfRangeException(nameof(index));
            return new Offset(BitConverter.Int64BitsToDouble(Marshal.ReadInt64(corners, index * 16)),
                BitConverter.Int64BitsToDouble(Marshal.ReadInt64(corners, index * 16 + 8)));
        }
    }

    /// <summary>Its names can be read while the map is open.</summary>
    public struct Area
    {
        IntPtr material, @object;
        public double Cost;

        public string Material => Native.FromUtf8(material);
        public string Object => Native.FromUtf8(@object);
    }

    public struct AreaCrossing
    {
        public Position Position;
        public uint Point, Area;
    }

    public struct MeshLink
    {
        public Position From, To;
        public double Cost;
        int oneWay;

        public bool OneWay { get => oneWay != 0; set => oneWay = value ? 1 : 0; }
    }

    public struct Edit
    {
        public EditKind Kind;
        public uint Index, Value;
        public CellRectangle Cells;
    }

    public struct FlowStep
    {
        public const uint NoLink = uint.MaxValue;

        public double Cost;
        public Cell Next;
        public uint Link;
    }

    public static class Names
    {
        /// <summary>Such as "no_path".</summary>
        public static string Name(this Status status) => Native.FromUtf8(Native.pf_status_name(status));

        /// <summary>Such as "ch-astar".</summary>
        public static string Name(this Method method) => Native.FromUtf8(Native.pf_method_name(method));
    }

    /// <summary>Thrown when an object cannot be created. Queries return their status.</summary>
    public sealed class PfException : Exception
    {
        public Status Status { get; }

        internal PfException(Status status, string action) : base($"Cannot {action}: {status.Name()}")
        {
            Status = status;
        }
    }
}
