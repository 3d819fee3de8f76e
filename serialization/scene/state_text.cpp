#include "serialization/scene/state_text.h"

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "serialization/json/json_writer.h"

namespace fw {

Result<std::string> stateText(const World& world, FrameNumber lastFrame) {
    std::string text;
    JsonWriter json(text);
    json.beginObject(JsonWriter::Layout::ItemPerLine);
    json.key("frame").integer(lastFrame);
    json.key("objects").beginArray(JsonWriter::Layout::ItemPerLine);
    for (const ObjectHandle handle : world.objects()) {
        const Vec3 position = world.find(handle)->worldPosition();
        if (!fitsFloat(position)) {
            return failure("cannot write the state: " + overflowText(inQuotes(world.idOf(handle))));
        }
        json.beginObject();
        json.key("id").string(world.idOf(handle));
        json.key("name").string(world.nameOf(handle));
        if (const ObjectHandle parent = world.parentOf(handle)) {
            json.key("parent").string(world.idOf(parent));
        } else {
            json.key("parent").null();
        }
        json.key("selfEnabled").boolean(world.isSelfEnabled(handle));
        json.key("enabled").boolean(world.isEnabled(handle) && !world.isMarked(handle));
        json.key("position").vector(widen(position) + 0.0); // Makes -0 a plain 0.
        json.end();
    }
    json.end();
    json.end();
    return text + '\n';
}

} // namespace fw
