using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>
    /// A query's mesh calls in the vectors of an engine with y up, such as the Vector3 of Unity or
    /// Godot. TVector must consist of the floats x, y and z. ToPosition and ToVector convert for any
    /// other call.
    /// </summary>
    public sealed class YUp<TVector> where TVector : struct
    {
        public YUp(Query query)
        {
            if (Marshal.SizeOf<TVector>() != Marshal.SizeOf<FloatVector>())
                throw new ArgumentException($"{typeof(TVector).Name} is not three floats");
            Query = query;
        }

        public Query Query { get; }

        public static Position ToPosition(TVector vector)
        {
            FloatVector at = Cast<TVector, FloatVector>(CreateSpan(ref vector, 1))[0];
            return new Position(at.X, at.Z, at.Y);
        }
        public static TVector ToVector(Position position)
        {
            var at = new FloatVector { X = (float)position.X, Y = (float)position.Height, Z = (float)position.Y };
            return Cast<FloatVector, TVector>(CreateSpan(ref at, 1))[0];
        }
        public static TVector ToVector(MeshPoint point) => ToVector(point.Position);
        public static TVector Normal(MeshHit hit) => ToVector(new Position(hit.NormalX, hit.NormalY));

        public Status FindPath(TVector start, TVector goal, Span<TVector> points, out PathInfo path,
            PathFlags flags = 0)
        {
            // Finishing repeats whatever status ended the search.
            if (Begin(start, goal, flags) == Status.InProgress) Query.Advance(ulong.MaxValue);
            return Finish(points, out path);
        }
        public Status Begin(TVector start, TVector goal, PathFlags flags = 0) =>
            Query.Begin(ToPosition(start), ToPosition(goal), flags);
        public Status Finish(Span<TVector> points, out PathInfo path)
        {
            Span<FloatVector> floats = Cast<TVector, FloatVector>(points);
            return pf_mesh_finish_y_up(Query, ref GetReference(floats), (IntPtr)floats.Length, out path);
        }

        public Status Distance(TVector start, TVector goal, out double cost) =>
            Query.Distance(ToPosition(start), ToPosition(goal), out cost);
        public Status Reachable(TVector start, TVector goal) =>
            Query.Reachable(ToPosition(start), ToPosition(goal));
        public Status Next(TVector start, TVector goal, out TVector next, PathFlags flags = 0)
        {
            Status status = Query.Next(ToPosition(start), ToPosition(goal), out Position found, flags);
            next = ToVector(found);
            return status;
        }
        public Status Sight(TVector from, TVector to) => Query.Sight(ToPosition(from), ToPosition(to));

        public Status Place(TVector at, double distance, out MeshPoint point) =>
            Query.Place(ToPosition(at), distance, out point);
        public Status Height(TVector at, out double height) => Query.Height(ToPosition(at), out height);
        public Status Move(ref MeshPoint point, TVector target) => Query.Move(ref point, ToPosition(target));
        public Status Raycast(MeshPoint from, TVector target, out MeshHit hit) =>
            Query.Raycast(from, ToPosition(target), out hit);
    }
}
