#include "serialization/import/draft.h"

#include "core/base/limits.h"
#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/components/mesh.h"
#include "core/scene/hierarchy.h"

#include <algorithm>

namespace fw {

namespace {

Value withinRange(Value value, const PropertyInfo& property) {
    if (auto* number = value.as<double>()) {
        *number = std::clamp(*number, property.min, property.max);
    } else if (auto* vector = value.as<DVec3>()) {
        *vector = glm::clamp(*vector, property.min, property.max);
    } else if (auto* rect = value.as<DVec4>()) {
        *rect = glm::clamp(*rect, property.min, property.max);
    }
    return property.validate(value) ? value : property.defaultValue;
}

} // namespace

Draft::Draft(std::filesystem::path source, const std::filesystem::path& destination)
    : sourcePath(std::move(source)), realFolder_(realPath(destination)) {
    scene.folder = destination;
}

void Draft::add(SceneObject& object, const ComponentType& type, const void* component) {
    const auto sameType = [&](const ComponentData& other) { return other.type == type.name; };
    if (type.single && std::any_of(object.components.begin(), object.components.end(), sameType)) {
        count("Second " + type.name + " components of an object left out");
        return;
    }
    ComponentData& data = object.components.emplace_back();
    data.type = type.name;
    for (const PropertyInfo& property : type.properties) {
        const Value given = property.get(component);
        Value value = withinRange(given, property);
        if (value != given) {
            count("Values of " + type.name + "." + property.name + " brought into range");
        }
        if (value != property.defaultValue) {
            data.properties.push_back({property.name, std::move(value)});
        }
    }
}

void Draft::addPlaceholder(SceneObject& object, Vec3 size) {
    Mesh placeholder;
    placeholder.color = {255, 0, 255};
    placeholder.size = size;
    add(object, placeholder);
}

FilePath Draft::pathTo(const std::filesystem::path& file) const {
    // Links are resolved, since `..` in a path leads to a link's real parent.
    const auto target = realPath(file.parent_path()) / file.filename();
    const auto relative = target.lexically_relative(realFolder_);
    return {pathToUtf8(relative.empty() ? target : relative)};
}

void Draft::count(const std::string& what, std::size_t times) {
    if (counting_ && times > 0) {
        counts_[what] += times;
    }
}

void Draft::warn(const Diagnostic& warning) {
    if (warned_.insert(warning.text()).second) {
        warnings_.push_back(warning);
        warnings_.back().severity = Severity::Warning;
    }
}

Result<ImportedScene> Draft::finish(const std::string& kind, std::string_view name) {
    if (scene.objects.size() > limits::objects) {
        return failure("it is over the limit of " + countText(limits::objects) + " objects", pathToUtf8(sourcePath));
    }
    const auto hierarchy = buildHierarchy(scene.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&hierarchy)) {
        return failure(fault->message, pathToUtf8(sourcePath));
    }
    for (SceneObject& object : scene.objects) {
        if (object.name == object.id) {
            object.name.clear();
        }
    }
    setCounting(true);
    count("Numbers beyond ±1e12 brought into range", numbers.clampedCount());
    count("Values that are not numbers, replaced by their defaults", numbers.unreadableCount());
    const std::string source = kind + " " + inQuotes(name);

    ImportedScene imported;
    imported.name = name;
    const auto unfit = [](char letter) { return std::string_view("/\\:*?\"<>|\n").find(letter) != std::string::npos; };
    std::replace_if(imported.name.begin(), imported.name.end(), unfit, '_');
    imported.summary = "Imported " + source + ": " + counted(scene.objects.size(), "object");
    for (const auto& [what, times] : counts_) {
        imported.report.push_back(what + ": " + countText(times));
    }
    imported.scene = std::move(scene);
    imported.warnings = std::move(warnings_);
    return imported;
}

ObjectId IdMaker::from(std::string_view name) {
    ObjectId base(name.empty() ? "object" : name);
    std::replace_if(
        base.begin(), base.end(),
        [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '/' || letter == '$'; }, '_');
    ObjectId id = base;
    while (!uses_.try_emplace(id, 1).second) {
        id = base + "-" + std::to_string(++uses_[base]);
    }
    return id;
}

SceneTransform Draft::rounded(SceneTransform transform, double parentScale) {
    const SceneTransform given = transform;
    for (DVec3* vector : {&transform.position, &transform.rotation, &transform.scale}) {
        for (int axis = 0; axis < 3; ++axis) {
            double& number = (*vector)[axis];
            number = std::isnan(number) ? 0 : std::clamp(number, -NumberReader::largest, NumberReader::largest);
        }
    }
    count("Transforms brought into range", transform != given);
    // A tiny scale is how a model in millimetres gets into metres, so it keeps its digits.
    const Vec3 scale = transform.scale;
    for (int axis = 0; axis < 3; ++axis) {
        const bool nearlyOne = std::abs(std::abs(scale[axis]) - 1) < 1e-6F;
        transform.scale[axis] = nearlyOne ? std::copysign(1.0, scale[axis]) : widen(scale[axis]);
    }
    double stepsPerUnit = 1e7;
    while (stepsPerUnit * 10 <= 1e7 * std::min(parentScale, NumberReader::largest)) {
        stepsPerUnit *= 10;
    }
    return {roundedTo(transform.position, stepsPerUnit), roundedTo(transform.rotation, 1e4), transform.scale};
}

Color Draft::colorOf(DVec3 parts) {
    const DVec3 given = glm::round(parts * 255.0);
    const DVec3 bytes = glm::clamp(given, 0.0, 255.0);
    count("Colours brought into range", bytes != given);
    return {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y), static_cast<std::uint8_t>(bytes.z)};
}

} // namespace fw
