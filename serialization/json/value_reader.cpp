#include "serialization/json/value_reader.h"

#include "core/base/text.h"
#include "serialization/json/json_text.h"

#include <cmath>

namespace fw {

ValueReader ValueReader::aboutObject(std::string_view id) const {
    return {*source_, *diagnostics_, {subject_.prefab, id}};
}

ValueReader ValueReader::aboutComponent(std::string_view type) const {
    return {*source_, *diagnostics_, {subject_.prefab, subject_.object, type}};
}

ValueReader ValueReader::aboutRule(int index) const {
    return {*source_, *diagnostics_, {subject_.prefab, subject_.object, {}, index}};
}

bool ValueReader::fail(std::size_t offset, const std::string& message) const {
    diagnostics_->add(source_->at(offset, subject_.prefix() + message));
    return false;
}

void ValueReader::warn(std::size_t offset, const std::string& message) const {
    diagnostics_->add(source_->at(offset, subject_.prefix() + message, Severity::Warning));
}

bool ValueReader::expected(const JsonNode& node, const std::string& what) const {
    if (!node) {
        return false; // `require` has reported it.
    }
    const std::string key = node.key.empty() ? std::string() : inQuotes(node.key) + ": ";
    return fail(node.offset, key + "expected " + what + ", found " + node.description());
}

bool ValueReader::expectObject(const JsonNode& node, const char* what) const {
    return node.isObject() || expected(node, what);
}

bool ValueReader::expectArray(const JsonNode& node, const char* what) const {
    return node.isArray() || expected(node, what);
}

const JsonNode& ValueReader::require(const JsonNode& object, std::string_view key) const {
    const JsonNode& found = object[key];
    if (found) {
        return found;
    }
    for (const JsonNode& member : object) {
        if (const std::string hint = didYouMean(member.key, {&key, 1}); !hint.empty()) {
            fail(member.keyOffset,
                 "the field " + inQuotes(key) + " is missing, but there is " + inQuotes(member.key) + hint);
            return found;
        }
    }
    fail(object.offset, "the field " + inQuotes(key) + " is missing");
    return found;
}

bool ValueReader::read(const JsonNode& node, bool& out) const {
    out = node.boolOr(out);
    return node.isBool() || expected(node, "true or false");
}

bool ValueReader::read(const JsonNode& node, double& out) const {
    out = node.numberOr(out);
    return node.isNumber() || expected(node, "a number");
}

bool ValueReader::read(const JsonNode& node, std::string& out) const {
    if (!node.isString()) {
        return expected(node, "a string");
    }
    out = node.text;
    return true;
}

bool ValueReader::read(const JsonNode& node, int& out, int min) const {
    std::int64_t wide = out;
    const bool fine = readWhole(node, wide, min, std::numeric_limits<int>::max());
    out = static_cast<int>(wide);
    return fine;
}

bool ValueReader::read(const JsonNode& node, std::int64_t& out, std::int64_t min) const {
    return readWhole(node, out, min, std::numeric_limits<std::int64_t>::max());
}

bool ValueReader::read(const JsonNode& node, ComponentRef& out) const {
    if (node.isString()) {
        out = std::string(node.text);
        return true;
    }
    return node.isNumber() ? read(node, out.emplace<int>()) : expected(node, "a component's index or id");
}

bool ValueReader::readReference(const JsonNode& node, std::string& out) const {
    return node.isNull() || read(node, out);
}

std::optional<std::size_t> ValueReader::readChoice(const JsonNode& node, NameList names) const {
    for (std::size_t index = 0; node.isString() && index < names.size(); ++index) {
        if (names[index] == node.text) {
            return index;
        }
    }
    if (const std::string hint = node.isString() ? didYouMean(node.text, names) : ""; !hint.empty()) {
        fail(node.offset, inQuotes(node.key) + ": unknown value " + inQuotes(node.text) + hint);
    } else {
        expected(node, alternativesText(names));
    }
    return std::nullopt;
}

void ValueReader::warnOfUnknownType(const JsonNode& type, const Registry& registry) const {
    if (diagnostics_->wantsWarning("type " + std::string(type.text))) {
        warn(type.offset, unknownTypeText(type.text, registry));
    }
}

void ValueReader::warnOfUnknownField(const JsonNode& member, NameList known) const {
    if (member.key != schemaField &&
        diagnostics_->wantsWarning(std::string(subject_.component) + '.' + std::string(member.key))) {
        warn(member.keyOffset, unknownFieldText(member.key, known));
    }
}

void ValueReader::keepUnknown(const JsonNode& member, NameList known, Fields& kept) const {
    warnOfUnknownField(member, known);
    kept.push_back({std::string(member.key), opaqueFrom(member)});
}

void ValueReader::keepUnknownMembers(const JsonNode& object, NameList known, Fields& kept) const {
    for (const JsonNode& member : object) {
        if (!isListed(known, member.key)) {
            keepUnknown(member, known, kept);
        }
    }
}

void ValueReader::keepOfOtherType(const JsonNode& member, const std::string& expected, Fields& kept) const {
    if (diagnostics_->wantsWarning(std::string(subject_.component) + '.' + std::string(member.key))) {
        warn(member.offset,
             inQuotes(member.key) + " is ignored: expected " + expected + ", found " + member.description());
    }
    kept.push_back({std::string(member.key), opaqueFrom(member)});
}

bool ValueReader::readNumbers(const JsonNode& node, std::span<double> out) const {
    if (!node.isArray() || node.size != out.size()) {
        return expected(node, "an array of " + std::to_string(out.size()) + " numbers");
    }
    for (JsonNode part : node) {
        if (!part.isNumber()) {
            part.key = node.key;
            return expected(part, "a number");
        }
    }
    for (std::size_t index = 0; index < out.size(); ++index) {
        out[index] = node.element(index).number;
    }
    return true;
}

bool ValueReader::readWhole(const JsonNode& node, std::int64_t& out, std::int64_t min, std::int64_t max) const {
    const auto number = node.integer();
    if (number && *number >= min && *number <= max) {
        out = *number;
        return true;
    }
    if (node.isNumber() && std::abs(node.number) >= static_cast<double>(max)) {
        return expected(node, "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return expected(node, min < 0 ? "a whole number" : "a whole number from " + std::to_string(min));
}

} // namespace fw
