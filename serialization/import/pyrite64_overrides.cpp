#include "serialization/import/pyrite64_overrides.h"

namespace fw {

namespace {

/// CRC-64 as in XZ, but without the final inversion.
std::uint64_t hashOfField(std::string_view name) {
    constexpr std::uint64_t polynomial = 0xC96C5795D7870F42;
    std::uint64_t hash = ~std::uint64_t{0};
    for (const char letter : name) {
        hash ^= static_cast<unsigned char>(letter);
        for (int bit = 0; bit < 8; ++bit) {
            hash = (hash >> 1U) ^ ((hash & 1U) != 0 ? polynomial : 0);
        }
    }
    return hash;
}

std::uint64_t foldIntoPath(std::uint64_t path, std::uint64_t value) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    const std::uint64_t mixed = path * golden;
    return path == 0 ? value : mixed ^ (value + golden + (mixed << 6U) + (mixed >> 2U));
}

std::optional<std::string_view> overrideAt(const JsonNode& overrides, std::uint64_t key) {
    const std::string_view typed = overrides[std::to_string(key)].stringOr("");
    const std::size_t colon = typed.find(':');
    return colon != std::string_view::npos ? std::optional(typed.substr(colon + 1)) : std::nullopt;
}

} // namespace

OverrideScope OverrideScope::withOwn(const JsonNode& object) const {
    OverrideScope scope = *this;
    scope.layers_.push_back({&object["propOverrides"], 0});
    return scope;
}

OverrideScope OverrideScope::within(Uuid uuid) const {
    OverrideScope scope = *this;
    for (Layer& layer : scope.layers_) {
        layer.path = foldIntoPath(layer.path, uuid);
    }
    return scope;
}

std::optional<std::string_view> OverrideScope::find(std::string_view field) const {
    const std::uint64_t hash = hashOfField(field);
    for (const Layer& layer : layers_) {
        if (const auto found = overrideAt(*layer.overrides, foldIntoPath(layer.path, hash))) {
            return found;
        }
    }
    // Before keys had paths, one override applied to every component of its object.
    return layers_.empty() ? std::nullopt : overrideAt(*layers_.back().overrides, hash);
}

DVec4 OverrideScope::numbers(const JsonNode& stored, std::string_view field, DVec4 fallback) const {
    const JsonNode& node = stored[field];
    DVec4 parts = node.isNumber() ? fallback : numbers_->fourNumbers(node, fallback);
    parts.x = node.isNumber() ? numbers_->number(node) : parts.x;
    std::string_view rest = find(field).value_or("");
    for (int index = 0; index < 4 && !rest.empty(); ++index) {
        parts[index] = numbers_->parse(rest, parts[index]);
        rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
    }
    return parts;
}

DVec3 OverrideScope::vector(const JsonNode& stored, std::string_view field, DVec3 fallback) const {
    return numbers(stored, field, DVec4(fallback, 0));
}

double OverrideScope::number(const JsonNode& stored, std::string_view field, double fallback) const {
    return numbers(stored, field, DVec4(fallback)).x;
}

bool OverrideScope::flag(const JsonNode& stored, std::string_view field, bool fallback) const {
    const auto found = find(field);
    return found ? *found == "1" || *found == "true" : stored[field].boolOr(fallback);
}

std::string OverrideScope::text(const JsonNode& stored, std::string_view field) const {
    return std::string(find(field).value_or(stored[field].stringOr("")));
}

Uuid OverrideScope::uuid(const JsonNode& stored, std::string_view field) const {
    return uuidIn(find(field).value_or(stored[field].text));
}

} // namespace fw
