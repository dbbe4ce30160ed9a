// A scene with what the demo's has: twin trees, a Restart button and a score.
using System.Collections.Generic;
using System.Threading;
using UnityEngine;
using UnityEngine.UIElements;

static class TargetsScene
{
    static GameObject Add(string name, GameObject parent, Rect area, params Component[] parts)
    {
        var made = new GameObject { name = name };
        made.transform = new Transform { gameObject = made, parent = parent?.transform };
        Fake.Children[made.transform] = new List<Transform>();
        (Fake.Areas[made], Fake.Depths[made]) = (area, 12.5f);
        foreach (var part in parts) part.gameObject = made;
        Fake.Parts.AddRange(parts);
        return made;
    }

    [Order("targets.build")]
    static object Build(string[] arguments)
    {
        Camera.main = Camera.main ?? new Camera();
        Camera.main.pixelRect = Rect.MinMaxRect(0, 0, Screen.width, Screen.height);
        var level = Add("Level", null, default);
        foreach (int x in new[] { 100, 1000 }) Add("Tree", level, Rect.MinMaxRect(x, 400, x + 100, 600), new Collider());
        Add("Needle", level, Rect.MinMaxRect(641, 600, 643, 700), new Collider2D());
        Add("Hud", null, default, new UIDocument(
            new Button { name = "RestartButton", text = "Restart", worldBound = Rect.MinMaxRect(540, 310, 620, 340) },
            new Label { name = "Score", text = "Score 0", worldBound = Rect.MinMaxRect(540, 10, 620, 40) }));
        return true;
    }

    // Elements that each take a millisecond to read, and that count how many are read in one tick.
    class SlowLabel : Label
    {
        public new bool visible
        {
            get
            {
                Thread.Sleep(1);
                mostInOneTick = System.Math.Max(mostInOneTick, ++inThisTick);
                return true;
            }
        }
    }

    static int inThisTick, mostInOneTick;

    [Order("targets.crowd")]
    static object Crowd(string[] arguments)
    {
        var document = new UIDocument();
        for (int n = 0; n < int.Parse(arguments[0]); n++)
            document.rootVisualElement.FakeChildren.Add(new SlowLabel { text = "slow", worldBound = Rect.MinMaxRect(0, 0, 9, 9) });
        Add("Crowd", null, default, document);
        FakeEditor.Tick += () => inThisTick = 0;
        return true;
    }

    [Order("targets.most_in_one_tick")]
    static object MostInOneTick(string[] arguments) => mostInOneTick;
}
