// Finding an object by its name.
using System.Collections.Generic;

namespace UnityEngine
{
    public partial class GameObject
    {
        public static GameObject Find(string name) => Fake.Findable.Find(each => each.activeInHierarchy && each.name == name);
    }
    public static partial class Fake { public static List<GameObject> Findable = new List<GameObject>(); }
}
