// Instance ids as 6000.5 has them: naming the old method does not compile.
namespace UnityEngine
{
    public struct EntityId
    {
        internal ulong raw;
        public static ulong ToULong(EntityId entityId) => entityId.raw;
    }

    public partial class Object
    {
        static ulong lastId;
        public ulong id = ++lastId; // Not Unity's.

        [System.Obsolete("Use GetEntityId.", true)]
        public int GetInstanceID() => unchecked((int)id);
        public EntityId GetEntityId() => new EntityId { raw = id };
    }
}
