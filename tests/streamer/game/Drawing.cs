// The Game view. It is drawn only while its tab is in front, and a paused game finishes no readback.
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

static class Drawing
{
    static readonly Camera gameCamera = new Camera(), sceneCamera = new Camera { cameraType = CameraType.SceneView };
    static EditorWindow game, scene;
    static string tab, pipeline = "built-in";
    static bool hasStepped;

    [OnLoad]
    static void Start()
    {
        scene = FakeDocks.Open("Scene", 0);
        FakeGraphics.Cameras.Add(gameCamera);
        FollowSettings();
        FakeEditor.Tick += Tick;
        FakeEditor.AfterFrame += Draw;
        FakeEditor.Watch("drawing handler", () => FakeEditor.FromSnippets(Camera.onPostRender, RenderPipelineManager.FakeHandlers));
        FakeEditor.Watch("readback", () => FakeGraphics.Pending);
    }

    static void FollowSettings()
    {
        SystemInfo.graphicsUVStartsAtTop = !FakeEditor.Is("opengl");
        if (tab == FakeEditor.Setting("game_tab")) return;
        tab = FakeEditor.Setting("game_tab");
        game = tab == "closed" ? null : game ?? FakeDocks.Open("Game", 0, isGame: true);
        if (game == null) FakeDocks.CloseGame();
        (tab == "shown" ? game : scene).ShowTab();
    }

    static void Tick()
    {
        FollowSettings();
        if (RenderTexture.active != null || GL.sRGBWrite || game != null && FakeDocks.GameTexture?.filterMode == FilterMode.Bilinear)
            FakeEditor.Violation("The graphics state was not put back");
        if (!EditorApplication.isPaused && FakeGraphics.Readbacks != "hang") FakeGraphics.FinishReadbacks();
        if (FakeDocks.WantsRepaint && (hasStepped || game != null && FakeDocks.GameTexture == null)) Draw();
        FakeDocks.WantsRepaint = false;
    }

    static void Draw()
    {
        Announce(sceneCamera);
        if (tab != "shown" || FakeEditor.Is("minimised")) return;
        hasStepped = false;
        // A new one each time, as after a change of size or of colour space.
        if (FakeDocks.GameTexture != null) FakeGraphics.Discard(FakeDocks.GameTexture);
        FakeDocks.GameTexture = FakeGraphics.Paint(Screen.width, Screen.height, FakeGame.ColourAt);
        FakeGraphics.Cameras.ForEach(Announce);
    }

    static void Announce(Camera camera)
    {
        if (pipeline == "built-in") FakeEditor.Call(Camera.onPostRender, camera);
        else FakeEditor.Call(RenderPipelineManager.FakeHandlers, new ScriptableRenderContext(), new List<Camera> { camera });
    }

    // One frame, in which the button is clicked. Only the next repaint draws it.
    [Order("picture.step")]
    static object Step(string[] arguments)
    {
        FakeGame.Click();
        FakeEditor.BeginFrame();
        return hasStepped = true;
    }

    [Order("picture.use")]
    static object Use(string[] names)
    {
        foreach (string name in names)
        {
            switch (name)
            {
                case "linear colour": QualitySettings.activeColorSpace = ColorSpace.Linear; break;
                case "scriptable pipeline": pipeline = name; break;
                case "no camera": FakeGraphics.Cameras.Clear(); break;
                case "no readback": SystemInfo.supportsAsyncGPUReadback = false; break;
                case "failing readback": FakeGraphics.Readbacks = "fail"; break;
                case "hanging readback": FakeGraphics.Readbacks = "hang"; break;
                case "slow encoder": ImageConversion.FakeMilliseconds = 200; break;
                default: throw new System.ArgumentException(name);
            }
        }
        return null;
    }

    [Order("picture.counts")]
    static object Counts(string[] arguments) => new Dictionary<string, long>
    {
        ["captures"] = FakeEditor.Count("captures"),
        ["stalls"] = FakeEditor.Count("stalls"),
        ["allocated"] = System.GC.GetAllocatedBytesForCurrentThread(),
    };
}
