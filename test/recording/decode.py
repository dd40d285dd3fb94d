"""Reads a PNG, GIF or APNG with Pillow, and prints its frames as JSON."""
import base64, json, sys
from PIL import Image, ImageSequence

image = Image.open(sys.argv[1])
frames = [
    {"rgb": base64.b64encode(frame.convert("RGB").tobytes()).decode(), "ms": frame.info.get("duration")}
    for frame in ImageSequence.Iterator(image)
]
json.dump({"format": image.format, "width": image.width, "height": image.height, "frames": frames}, sys.stdout)
