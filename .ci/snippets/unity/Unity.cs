// As much of Unity as the snippets use, with just enough behaviour to run them on a flat scene.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public partial struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }
    public partial struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }
    public partial struct Ray { public Vector3 origin; }
    public partial struct Rect
    {
        public float xMin, yMin, xMax, yMax;
        public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) =>
            new Rect { xMin = xmin, yMin = ymin, xMax = xmax, yMax = ymax };
        public bool Contains(Vector3 point) => xMin <= point.x && point.x < xMax && yMin <= point.y && point.y < yMax;
    }
    public partial struct LayerMask { public static string LayerToName(int layer) => layer == 0 ? "Default" : ""; }
    public partial struct SortingLayer { public static int GetLayerValueFromID(int id) => id; }
    public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

    public partial class Object { public virtual string name { get; set; } }
    public partial class RenderTexture { }
    public partial class GameObject : Object
    {
        public Transform transform;
        public int layer;
        public bool activeInHierarchy = true;
    }
    public partial class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
        public T[] GetComponents<T>() => Fake.Parts.Where(part => part.gameObject == gameObject).OfType<T>().ToArray();
    }
    public partial class Transform : Component
    {
        public Transform parent;
        public Vector3 position { get; set; }
        public int childCount => Fake.Children[this].Count;
        public Transform GetChild(int index) => Fake.Children[this][index];
    }
    public partial class RectTransform : Transform
    {
        public void GetWorldCorners(Vector3[] corners)
        {
            var area = Fake.Areas[gameObject];
            for (int i = 0; i < 4; i++)
                corners[i] = new Vector3(i < 2 ? area.xMin : area.xMax, i % 3 == 0 ? area.yMin : area.yMax, position.z);
        }
    }
    public partial class Behaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }
    public partial class Canvas : Behaviour
    {
        public bool isRootCanvas => transform.parent == null;
        public bool overrideSorting { get; set; }
        public int sortingOrder { get; set; }
        public int sortingLayerID { get; set; }
        public int targetDisplay { get; set; }
        public RenderMode renderMode { get; set; }
        public Camera worldCamera { get; set; }
    }
    public partial class CanvasGroup : Behaviour
    {
        public bool blocksRaycasts { get; set; }
        public bool ignoreParentGroups { get; set; }
        public float alpha { get; set; } = 1;
    }
    public partial class Camera : Behaviour
    {
        public static Camera main;
        public RenderTexture targetTexture;
        public Rect pixelRect;
        public bool orthographic;
        public int cullingMask { get; set; } = -1;
        public float nearClipPlane, farClipPlane = 1000;
        public Ray ScreenPointToRay(Vector3 pos) => new Ray { origin = pos };
        public Vector3 WorldToScreenPoint(Vector3 position) => new Vector3(position.x * 10, position.y * 10, position.z + 1);
    }
    public partial class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Fake.Others.Concat(Fake.Parts).OfType<T>().ToArray();
        public static Object[] FindObjectsOfTypeAll(Type type) => Fake.Others.Concat(Fake.Parts).Where(type.IsInstanceOfType).ToArray();
    }

    public partial class Collider : Component { }
    public partial class Collider2D : Behaviour { }
    public partial struct RaycastHit { public Collider collider { get; set; } public float distance { get; set; } }
    public partial struct RaycastHit2D { public Collider2D collider { get; set; } public float distance { get; set; } }
    public partial class Physics
    {
        public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance)
        {
            hitInfo = new RaycastHit { collider = Fake.Cast<Collider>(ray, maxDistance, out float distance), distance = distance };
            return hitInfo.collider != null;
        }
    }
    public partial class Physics2D
    {
        public static RaycastHit2D GetRayIntersection(Ray ray, float distance)
        {
            return new RaycastHit2D { collider = Fake.Cast<Collider2D>(ray, distance, out float found), distance = found };
        }
    }

    // Not Unity's: the scene, which Scene.cs fills.
    public static partial class Fake
    {
        public static List<Component> Parts = new List<Component>();
        public static List<Object> Others = new List<Object>(); // loaded, but in no scene
        public static Dictionary<Transform, List<Transform>> Children = new Dictionary<Transform, List<Transform>>();
        public static Dictionary<GameObject, Rect> Areas = new Dictionary<GameObject, Rect>();
        public static Dictionary<GameObject, float> Depths = new Dictionary<GameObject, float>();

        public static T Cast<T>(Ray ray, float reach, out float distance) where T : Component
        {
            var found = Parts.OfType<T>().Where(part => Areas[part.gameObject].Contains(ray.origin))
                .OrderBy(part => Depths[part.gameObject]).FirstOrDefault(part => Depths[part.gameObject] <= reach);
            distance = found == null ? 0 : Depths[found.gameObject];
            return found;
        }
    }
}

namespace UnityEngine.SceneManagement { public partial struct Scene { } }

namespace UnityEditor
{
    public enum BuildTarget { StandaloneLinux64 }
    public partial class EditorUserBuildSettings { public static BuildTarget activeBuildTarget => BuildTarget.StandaloneLinux64; }
    public partial class EditorUtility { public static bool IsPersistent(UnityEngine.Object target) => false; }
    public partial class Selection { public static UnityEngine.GameObject[] gameObjects; }
    public partial class Handles
    {
        public static UnityEngine.Vector2 GetMainGameViewSize() => new UnityEngine.Vector2(UnityEngine.Screen.width, UnityEngine.Screen.height);
    }
}

namespace UnityEditor.SceneManagement
{
    public partial class EditorSceneManager { public static bool IsPreviewSceneObject(UnityEngine.Object obj) => false; }
}
