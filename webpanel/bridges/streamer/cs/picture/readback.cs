// From the view's texture to pixels: scaled, upright and in sRGB, without waiting for the graphics card.
const int MostReadbacks = 3;
const double ReadbackSeconds = 0.5;
var readbacks = new System.Collections.Generic.List<(int number, double at, UnityEngine.Rendering.AsyncGPUReadbackRequest request)>();
UnityEngine.RenderTexture scaled = null;
UnityEngine.Texture2D readable = null;
int shots = 0;
bool readbackFailed = false;

void FreeTextures()
{
    readbacks.Clear();
    try { if (scaled != null) UnityEngine.Rendering.AsyncGPUReadback.WaitAllRequests(); }
    finally
    {
        if (scaled != null) UnityEngine.Object.DestroyImmediate(scaled);
        if (readable != null) UnityEngine.Object.DestroyImmediate(readable);
        (scaled, readable) = (null, null);
    }
}

void Scale(UnityEngine.RenderTexture source, int width, int height)
{
    if (scaled == null || scaled.width != width || scaled.height != height)
    {
        FreeTextures();
        scaled = new UnityEngine.RenderTexture(width, height, 0, UnityEngine.RenderTextureFormat.ARGB32, UnityEngine.RenderTextureReadWrite.sRGB)
            { hideFlags = UnityEngine.HideFlags.HideAndDontSave };
    }
    var (active, wroteSrgb, filter) = (UnityEngine.RenderTexture.active, UnityEngine.GL.sRGBWrite, source.filterMode);
    bool flips = UnityEngine.SystemInfo.graphicsUVStartsAtTop;
    try
    {
        UnityEngine.GL.sRGBWrite = UnityEngine.QualitySettings.activeColorSpace == UnityEngine.ColorSpace.Linear;
        source.filterMode = UnityEngine.FilterMode.Bilinear;
        UnityEngine.Graphics.Blit(source, scaled, new UnityEngine.Vector2(1, flips ? -1 : 1), new UnityEngine.Vector2(0, flips ? 1 : 0));
    }
    finally
    {
        source.filterMode = filter;
        UnityEngine.GL.sRGBWrite = wroteSrgb;
        UnityEngine.RenderTexture.active = active;
    }
}

// This does wait for the graphics card.
Unity.Collections.NativeArray<byte> ReadNow()
{
    if (readable == null)
        readable = new UnityEngine.Texture2D(scaled.width, scaled.height, UnityEngine.TextureFormat.RGBA32, false)
            { hideFlags = UnityEngine.HideFlags.HideAndDontSave };
    var active = UnityEngine.RenderTexture.active;
    try
    {
        UnityEngine.RenderTexture.active = scaled;
        readable.ReadPixels(UnityEngine.Rect.MinMaxRect(0, 0, scaled.width, scaled.height), 0, 0, false);
    }
    finally { UnityEngine.RenderTexture.active = active; }
    return readable.GetRawTextureData<byte>();
}

void FollowReadbacks()
{
    // Its callback may run in here, and remove it.
    if (readbacks.Count > 0) readbacks[0].request.Update();
    if (readbacks.Count == 0 || Now() - readbacks[0].at < ReadbackSeconds) return;
    readbacks.Clear();
    readbackFailed = true;
}

bool HasRoom() => readbacks.Count < MostReadbacks && !EncodersAreBehind();

void Capture(UnityEngine.RenderTexture source, int width, int height)
{
    double began = Now(), spent = 0;
    var shot = (number: ++shots, width, height, gameWidth: source.width, gameHeight: source.height, began);
    Scale(source, width, height);
    // A paused game may never finish a readback, and has no frame to be late for.
    if (readbackFailed || UnityEditor.EditorApplication.isPaused || !UnityEngine.SystemInfo.supportsAsyncGPUReadback)
    {
        readbackFailed = false;
        readbacks.Clear();
        var pixels = ReadNow();
        Encode(pixels, shot, Now() - began);
        return;
    }
    var request = UnityEngine.Rendering.AsyncGPUReadback.Request(scaled, 0, UnityEngine.TextureFormat.RGBA32, done => Guarded(() =>
    {
        if (readbacks.RemoveAll(readback => readback.number == shot.number) == 0) return;
        if (done.hasError) readbackFailed = true;
        else Encode(done.GetData<byte>(), shot, spent);
    }));
    readbacks.Add((shot.number, began, request));
    spent = Now() - began;
}
