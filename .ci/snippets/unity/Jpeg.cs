// A real JPEG, of the simplest kind: each block of 8 by 8 pixels has the colour of its first.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using UnityEngine.Experimental.Rendering;

namespace UnityEngine.Experimental.Rendering { public enum GraphicsFormat { R8G8B8A8_UNorm = 8 } }

namespace UnityEngine
{
    public static partial class ImageConversion
    {
        public static int FakeMilliseconds;

        // Its rows start at the bottom.
        public static byte[] EncodeArrayToJPG(Array array, GraphicsFormat format, uint width, uint height, uint rowBytes = 0, int quality = 75)
        {
            if (FakeEditor.IsMainThread) FakeEditor.Violation("A picture was encoded on the main thread");
            var pixels = (byte[])array;
            if (pixels.Length != 4 * width * height) throw new ArgumentException("The array does not fit the size.");
            Thread.Sleep(FakeMilliseconds);
            var file = Header((int)width, (int)height);
            int held = 0, count = 0;

            void Write(int bits, int length)
            {
                held = held << length | bits & (1 << length) - 1;
                for (count += length; count >= 8; count -= 8)
                {
                    byte next = (byte)(held >> count - 8);
                    file.Add(next);
                    if (next == 0xFF) file.Add(0);
                }
            }

            var before = new int[3];
            void WriteBlock(int channel, double level)
            {
                int change = (int)Math.Round(level) - before[channel], size = 0;
                before[channel] += change;
                while (Math.Abs(change) >> size > 0) size++;
                Write(size, 4);
                Write(change < 0 ? change - 1 : change, size);
                Write(0, 1);
            }

            for (long y = height - 1; y >= 0; y -= 8)
            {
                for (long at = 4 * y * width; at < 4 * (y + 1) * width; at += 32)
                {
                    double red = pixels[at], blue = pixels[at + 2], luma = 0.299 * red + 0.587 * pixels[at + 1] + 0.114 * blue;
                    WriteBlock(0, luma - 128);
                    WriteBlock(1, (blue - luma) / 1.772);
                    WriteBlock(2, (red - luma) / 1.402);
                }
            }
            Write(-1, 7);
            file.AddRange(new byte[] { 0xFF, 0xD9 });
            return file.ToArray();
        }

        static List<byte> Header(int width, int height)
        {
            var file = new List<byte> { 0xFF, 0xD8 };
            void Add(int marker, params IEnumerable<int>[] parts)
            {
                var body = parts.SelectMany(part => part).ToArray();
                file.AddRange(new[] { 0xFF, marker, 0, body.Length + 2 }.Concat(body).Select(value => (byte)value));
            }
            Add(0xDB, new[] { 0 }, Enumerable.Repeat(8, 64));
            Add(0xC0, new[] { 8, height >> 8, height, width >> 8, width, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0 });
            // Four bits for the size of a change of level, and one for the end of a block.
            Add(0xC4, new[] { 0x00, 0, 0, 0, 12 }, new int[12], Enumerable.Range(0, 12));
            Add(0xC4, new[] { 0x10, 1 }, new int[16]);
            Add(0xDA, new[] { 3, 1, 0, 2, 0, 3, 0, 0, 63, 0 });
            return file;
        }
    }
}
