// The Game view or the Device Simulator: its texture, its tab, and whether Unity draws it.
const System.Reflection.BindingFlags Hidden = System.Reflection.BindingFlags.NonPublic;
System.Reflection.MethodInfo getMainView = null;
System.Reflection.FieldInfo targetTexture = null;
string toldTab = null;
bool wasDrawn = false;

void FindView()
{
    var type = typeof(UnityEditor.EditorWindow).Assembly.GetType("UnityEditor.PlayModeView", true);
    getMainView = type.GetMethod("GetMainPlayModeView", Hidden | System.Reflection.BindingFlags.Static);
    targetTexture = type.GetField("m_TargetTexture", Hidden | System.Reflection.BindingFlags.Instance);
    if (getMainView == null || targetTexture == null)
        throw new System.MissingMemberException("This version of Unity keeps its Game view's picture elsewhere.");
}

// Null unless its tab is in front. Despite its name, hasFocus says only that.
UnityEditor.EditorWindow ShownView()
{
    var view = (UnityEditor.EditorWindow)getMainView.Invoke(null, null);
    string tab = view == null ? "closed" : view.hasFocus ? "shown" : "hidden";
    if (tab != toldTab && Send("tab", tab)) toldTab = tab;
    return tab == "shown" ? view : null;
}

// Unity resizes and replaces it, so it is never kept.
UnityEngine.RenderTexture TextureOf(UnityEditor.EditorWindow view)
{
    var texture = (UnityEngine.RenderTexture)targetTexture.GetValue(view);
    return texture != null && texture.IsCreated() && texture.width > 0 && texture.height > 0 ? texture : null;
}

bool DrawsGame(UnityEngine.Camera camera) =>
    camera != null && camera.cameraType == UnityEngine.CameraType.Game && camera.targetTexture == null;

bool HasCamera() => System.Array.Exists(UnityEngine.Camera.allCameras, DrawsGame);

// The built-in pipeline raises the first, and the scriptable ones the second.
void WatchDrawing()
{
    UnityEngine.Camera.CameraCallback afterCamera = camera => Guarded(() => wasDrawn |= DrawsGame(camera));
    System.Action<UnityEngine.Rendering.ScriptableRenderContext, System.Collections.Generic.List<UnityEngine.Camera>> afterCameras =
        (context, cameras) => Guarded(() => wasDrawn |= cameras.Exists(DrawsGame));
    OnStop(() =>
    {
        UnityEngine.Camera.onPostRender -= afterCamera;
        UnityEngine.Rendering.RenderPipelineManager.endContextRendering -= afterCameras;
    });
    UnityEngine.Camera.onPostRender += afterCamera;
    UnityEngine.Rendering.RenderPipelineManager.endContextRendering += afterCameras;
}
