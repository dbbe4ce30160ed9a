// Textures, and reading them back. A texture holds a coarse grid of colours, whatever its size.
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;

namespace Unity.Collections
{
    public partial struct NativeArray<T> where T : struct
    {
        internal T[] items;
        internal Func<bool> isAlive;
        public int Length => items.Length;

        public void CopyTo(T[] array)
        {
            if (!isAlive()) throw new ObjectDisposedException("The NativeArray has been deallocated.");
            if (array.Length != Length) throw new ArgumentException("source and destination length must be the same");
            items.CopyTo(array, 0);
        }
    }
}

namespace UnityEngine
{
    public enum HideFlags { None = 0, HideAndDontSave = 61 }
    public enum FilterMode { Point, Bilinear }
    public enum ColorSpace { Gamma, Linear }
    public enum CameraType { Game = 1, SceneView = 2 }
    public enum TextureFormat { RGBA32 = 4 }
    public enum RenderTextureFormat { ARGB32 }
    public enum RenderTextureReadWrite { Default, Linear, sRGB }

    public partial class Object
    {
        public HideFlags hideFlags { get; set; }

        public static void DestroyImmediate(Object obj)
        {
            var texture = (Texture)FakeEditor.OnMain(obj);
            if (FakeGraphics.Requests.Exists(request => request.source == texture))
                FakeEditor.Violation("A texture was destroyed while it was being read back");
            if (!texture.isDestroyed) FakeEditor.Freed("texture");
            texture.isDestroyed = true;
        }
    }

    public partial class Texture : Object
    {
        internal int columns, rows;
        internal bool isDestroyed;
        internal int[,] grid = new int[FakeGraphics.Cells, FakeGraphics.Cells]; // by column, then by row in memory
        public int width => Use().columns;
        public int height => Use().rows;
        public FilterMode filterMode { get; set; }

        internal Texture Use() => FakeEditor.OnMain(isDestroyed) ? throw new UnityException("The texture has been destroyed.") : this;
    }

    public partial class RenderTexture : Texture
    {
        internal bool isSrgb = true;
        public static RenderTexture active { get; set; }
        public bool IsCreated() => Use() != null;
        public RenderTexture() { }

        public RenderTexture(int width, int height, int depth, RenderTextureFormat format, RenderTextureReadWrite readWrite)
        {
            (columns, rows, isSrgb) = FakeEditor.OnMain((width, height, readWrite != RenderTextureReadWrite.Linear));
            FakeEditor.Made("texture");
        }
    }

    public partial class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            (columns, rows) = FakeEditor.OnMain((width, height));
            FakeEditor.Made("texture");
        }

        public void ReadPixels(Rect source, int destX, int destY, bool recalculateMipMaps)
        {
            if (source.xMax != width || source.yMax != height) throw new ArgumentException("The sizes differ.");
            grid = RenderTexture.active.Use().grid;
            FakeEditor.Add("stalls", 1);
        }

        public NativeArray<T> GetRawTextureData<T>() where T : struct =>
            new NativeArray<T> { items = (T[])(object)FakeGraphics.Pixels(grid, width, height), isAlive = () => !isDestroyed };
    }

    public partial class GL { public static bool sRGBWrite { get; set; } }
    public partial class QualitySettings { public static ColorSpace activeColorSpace { get; set; } }
    public partial class SystemInfo { public static bool supportsAsyncGPUReadback { get; set; } = true; }

    public partial class Camera
    {
        public delegate void CameraCallback(Camera cam);
        public static CameraCallback onPostRender;
        public static Camera[] allCameras => FakeEditor.OnMain(FakeGraphics.Cameras.ToArray());
        public CameraType cameraType = CameraType.Game;
    }

    public partial class Graphics
    {
        public static void Blit(Texture source, RenderTexture dest, Vector2 scale, Vector2 offset)
        {
            const int Cells = FakeGraphics.Cells;
            int[,] from = source.Use().grid, to = new int[Cells, Cells];
            // A linear project decodes what it samples, and only an sRGB write encodes it again.
            bool isDark = QualitySettings.activeColorSpace == ColorSpace.Linear && !(dest.isSrgb && GL.sRGBWrite);
            for (int row = 0; row < Cells; row++)
            {
                int sampled = (int)(((row + 0.5f) / Cells * scale.y + offset.y) * Cells);
                for (int column = 0; column < Cells; column++)
                    to[column, row] = isDark ? from[column, sampled] >> 1 & 0x7F7F7F : from[column, sampled];
            }
            dest.Use().grid = to;
            RenderTexture.active = dest;
            FakeEditor.Add("captures", 1);
        }
    }

    // Not Unity's: the graphics card.
    public static class FakeGraphics
    {
        public const int Cells = 20;
        public static readonly List<Camera> Cameras = new List<Camera>();
        public static string Readbacks = "work"; // or "fail", or "hang"
        internal static readonly List<Readback> Requests = new List<Readback>();
        static byte[] pixels = new byte[0];

        internal class Readback
        {
            public Texture source;
            public int[,] grid;
            public byte[] data;
            public Action<Rendering.AsyncGPUReadbackRequest> callback;
        }

        public static int Pending => Requests.Count;

        public static RenderTexture Paint(int width, int height, Func<float, float, int> colourAt)
        {
            var texture = new RenderTexture { columns = width, rows = height };
            for (int row = 0; row < Cells; row++)
                for (int column = 0; column < Cells; column++)
                    texture.grid[column, SystemInfo.graphicsUVStartsAtTop ? Cells - 1 - row : row] =
                        colourAt((column + 0.5f) / Cells, (row + 0.5f) / Cells);
            return texture;
        }

        public static void Discard(Texture texture) => texture.isDestroyed = true;

        // The data lasts only as long as the callback.
        public static void FinishReadbacks()
        {
            foreach (var request in Requests.ToArray())
            {
                Requests.Remove(request);
                if (Readbacks == "work") request.data = Pixels(request.grid, request.source.columns, request.source.rows);
                FakeEditor.Call(request.callback, new Rendering.AsyncGPUReadbackRequest { readback = request });
                request.data = null;
            }
        }

        // RGBA, with an alpha of 0, as many games leave it.
        internal static byte[] Pixels(int[,] grid, int width, int height)
        {
            int stride = 4 * width;
            if (pixels.Length != stride * height) pixels = new byte[stride * height];
            for (int y = 0; y < height; y++)
            {
                int row = y * Cells / height;
                if (y > 0 && row == (y - 1) * Cells / height) Buffer.BlockCopy(pixels, (y - 1) * stride, pixels, y * stride, stride);
                else for (int x = 0, at = y * stride; x < width; x++, at += 4)
                {
                    int colour = grid[x * Cells / width, row];
                    (pixels[at], pixels[at + 1], pixels[at + 2]) = ((byte)(colour >> 16), (byte)(colour >> 8), (byte)colour);
                }
            }
            return pixels;
        }
    }
}

namespace UnityEngine.Rendering
{
    public partial struct ScriptableRenderContext { }

    public partial class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, List<Camera>> endContextRendering;
        public static Delegate FakeHandlers => endContextRendering;
    }

    public partial struct AsyncGPUReadbackRequest
    {
        internal FakeGraphics.Readback readback;
        public bool hasError => FakeEditor.OnMain(readback.data == null);
        public void Update() => FakeEditor.MainThreadOnly();

        public NativeArray<T> GetData<T>(int layer = 0) where T : struct
        {
            if (hasError) throw new InvalidOperationException("Cannot access the data as it is not available");
            var request = readback;
            return new NativeArray<T> { items = (T[])(object)request.data, isAlive = () => request.data != null };
        }
    }

    public partial class AsyncGPUReadback
    {
        public static AsyncGPUReadbackRequest Request(Texture src, int mipIndex, TextureFormat dstFormat, Action<AsyncGPUReadbackRequest> callback = null)
        {
            if (!SystemInfo.supportsAsyncGPUReadback) FakeEditor.Violation("This device has no asynchronous readback");
            FakeGraphics.Requests.Add(new FakeGraphics.Readback { source = src.Use(), grid = src.grid, callback = callback });
            return new AsyncGPUReadbackRequest { readback = FakeGraphics.Requests.Last() };
        }

        public static void WaitAllRequests()
        {
            FakeEditor.MainThreadOnly();
            FakeGraphics.FinishReadbacks();
        }
    }
}
