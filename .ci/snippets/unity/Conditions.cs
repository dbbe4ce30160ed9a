// What `doctor --play` asks about the Editor.
namespace UnityEngine
{
    public partial class SystemInfo
    {
        public static Rendering.GraphicsDeviceType graphicsDeviceType =>
            FakeEditor.OnMain(FakeEditor.Is("opengl") ? Rendering.GraphicsDeviceType.OpenGLCore : Rendering.GraphicsDeviceType.Vulkan);
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { OpenGLCore = 17, Vulkan = 21 }
}

namespace UnityEditorInternal
{
    public partial class InternalEditorUtility
    {
        public static bool isApplicationActive => FakeEditor.OnMain(FakeEditor.Is("focused"));
    }
}
