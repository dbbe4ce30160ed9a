// Builds a scene and prints what a compiled snippet says of it. uGUI is declared here, out of the snippets' sight.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using Toolkit = UnityEngine.UIElements;

namespace UnityEngine.EventSystems
{
    public interface IPointerDownHandler { }
    public interface IDragHandler { }
}

namespace UnityEngine.UI
{
    public class GraphicRaycaster : Behaviour { }
    public class RectMask2D : Behaviour { }
    public class Selectable : Behaviour, IPointerDownHandler
    {
        public bool interactable = true;
        public bool IsInteractable() => interactable;
    }
    public class Button : Selectable { }
    public class Slider : Selectable, IDragHandler { }
    public class Text : Behaviour
    {
        public string text { get; set; }
        public bool supportRichText => true;
    }
}

namespace TMPro
{
    public class TMP_Text : Behaviour
    {
        public string text => "<b>unparsed</b>";
        public string GetParsedText() => "攻撃 <b>";
    }
    public class TextMeshPro : TMP_Text { }
}

static class Program
{
    static GameObject Add(string name, GameObject parent, float x, float y, float size, params Component[] parts)
    {
        var made = new GameObject { name = name };
        made.transform = new RectTransform { gameObject = made, parent = parent?.transform };
        Fake.Children[made.transform] = new List<Transform>();
        if (parent != null) Fake.Children[parent.transform].Add(made.transform);
        Fake.Areas[made] = Rect.MinMaxRect(x, y, x + size, y + size);
        foreach (var part in parts) part.gameObject = made;
        Fake.Parts.AddRange(parts);
        return made;
    }

    static void AddTextAndWorldCanvases(GameObject hud, GameObject play)
    {
        Add("Caption", play, 0, 620, 50, new Text { text = "<color=#f80>Play</color> List<int>" });
        Add("Story", hud, 300, 600, 100, new Text { text = new string('a', 199) + "😀 and on" });
        Add("Secret", Add("Unseen", hud, 0, 0, 100, new CanvasGroup { alpha = 0 }), 0, 0, 100, new Text { text = "Boo" });
        Add("Sign", null, 90, 60, 5, new TMPro.TextMeshPro());
        foreach (var (name, depth) in new[] { ("Near", 2), ("Far", 30), ("Behind the camera", -5) })
        {
            var board = Add(name, null, 50, 10, 10, new Canvas { renderMode = RenderMode.WorldSpace }, new GraphicRaycaster());
            var open = Add("Open", board, 50, 10, 10, new Button(), new TMPro.TMP_Text());
            board.transform.position = open.transform.position = new Vector3(0, 0, depth);
        }
    }

    static void AddPanels()
    {
        var box = Rect.MinMaxRect(100, 100, 150, 120);
        var password = new Toolkit.TextField { name = "password", isPasswordField = true, worldBound = box };
        password.FakeChildren.Add(new Toolkit.TextElement { text = "hunter2", worldBound = box });
        var list = new Toolkit.ScrollView { worldBound = Rect.MinMaxRect(0, 0, 125, 300) };
        list.FakeChildren.Add(new Toolkit.Slider { worldBound = box });
        var closed = new Toolkit.VisualElement { FakeDisplay = Toolkit.DisplayStyle.None };
        closed.FakeChildren.Add(new Toolkit.Button { worldBound = box });
        var shop = new Toolkit.UIDocument(
            new Toolkit.Button { text = "<b>Buy</b>", worldBound = box }, new Toolkit.Button { text = "Sell", worldBound = box },
            new Toolkit.Button { name = "steal", text = "Steal", worldBound = box, enabledInHierarchy = false }, password, list, closed);
        shop.panelSettings.sortingOrder = 5;
        Add("Shop", null, 0, 0, 0, shop);
        var monitor = new Toolkit.UIDocument(new Toolkit.Button { worldBound = box });
        monitor.panelSettings.targetTexture = new RenderTexture();
        Add("Monitor", null, 0, 0, 0, monitor);
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Camera.main = new Camera { pixelRect = Rect.MinMaxRect(0, 0, 1280, 720) };
        var hud = Add("Hud", null, 0, 0, 1280, new Canvas(), new GraphicRaycaster());
        var play = Add("Play\tnow", hud, 0, 620, 100, new Button());
        Add("Greyed", hud, 0, 0, 100, new Button { interactable = false });
        Add("Hidden", hud, 0, 0, 100, new Button()).activeInHierarchy = false;
        Add("Off screen", hud, -500, 0, 100, new Button());
        Add("Faded", Add("Group", hud, 0, 0, 100, new CanvasGroup()), 0, 0, 100, new Button());
        Add("Volume", Add("List", hud, 200, 0, 100, new RectMask2D()), 250.5f, 50, 100, new Slider());
        var behind = new Canvas { renderMode = RenderMode.ScreenSpaceCamera, worldCamera = Camera.main, sortingOrder = 9 };
        Add("Back", Add("Menu", null, 0, 0, 128, behind, new GraphicRaycaster()), 100, 0, 10, new Button());
        Add("Deaf", Add("No raycaster", null, 0, 0, 1280, new Canvas()), 0, 0, 100, new Button());

        var level = Add("Level", null, 0, 0, 0);
        Fake.Depths[Add("Wall", level, 400, 200, 400, new Collider())] = 10;
        Fake.Depths[Add("Coin", level, 500, 300, 100, new Collider2D())] = 5;
        Fake.Depths[Add("Behind the wall", level, 700, 500, 100, new Collider2D())] = 20;
        UnityEditor.Selection.gameObjects = new[] { play, level };

        if (arguments[1] == "crowded")
        {
            for (int n = 0; n < 400; n++)
            {
                string name = new string('x', n % 70) + n;
                Add(name, hud, n, 0, 10, new Button());
                Fake.Depths[Add(name, level, 840 + n % 20 * 20, 200 + n / 20 * 20, 20, new Collider2D())] = 30 + n;
            }
            UnityEditor.Selection.gameObjects = Fake.Areas.Keys.ToArray();
        }
        if (arguments[1] == "text") AddTextAndWorldCanvases(hud, play);
        if (arguments[1] == "panels") AddPanels();
        if (arguments[1] == "no camera") Camera.main = null;
        var answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        Console.Write(answer is System.Threading.Tasks.Task<object> ? ((System.Threading.Tasks.Task<object>)answer).Result : answer);
    }
}
