#include "serialization/json/number_spellings.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace fw {
namespace {

std::uint64_t mixIntoHash(std::uint64_t hash, std::uint64_t part) {
    hash = (hash + part + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

bool isCanonical(const JsonNode& node) {
    // A double tells apart all decimals of 15 digits, so the shortest text of such a number is its own, less padding.
    const std::string_view digits = node.text.substr(node.text.front() == '-' ? 1 : 0);
    bool hasPoint = false;
    bool plain = digits.size() < 15 && !digits.starts_with("0.000");
    for (const char letter : digits) {
        hasPoint = hasPoint || letter == '.';
        plain = plain && letter != 'e' && letter != 'E';
    }
    return plain ? !hasPoint || digits.back() != '0' : node.text == numberText(node.number);
}

bool allNumbersAreCanonical(const JsonNode& root) {
    const JsonNode* const first = &root;
    return std::all_of(first, first + 1 + root.descendants,
                       [](const JsonNode& node) { return !node.isNumber() || isCanonical(node); });
}

} // namespace

JsonPath JsonPath::member(std::string_view key) const {
    return {mixIntoHash(hash, std::hash<std::string_view>{}(key))};
}

JsonPath JsonPath::element(std::size_t index) const {
    return {mixIntoHash(hash, index)};
}

const std::string* NumberSpellings::Table::find(JsonPath path, double number) const {
    const auto entry = std::partition_point(entries.begin(), entries.end(),
                                            [&](const Entry& candidate) { return candidate.path.hash < path.hash; });
    if (entry == entries.end() || entry->path != path) {
        return nullptr;
    }
    double spelt = 0;
    std::from_chars(entry->text.data(), entry->text.data() + entry->text.size(), spelt);
    return spelt == number ? &entry->text : nullptr;
}

NumberSpellings SpellingCollector::collect(const JsonNode& root, std::string_view skipped) {
    if (allNumbersAreCanonical(root)) {
        return {};
    }
    found_.entries.clear();
    for (const JsonNode& member : root) {
        if (member.key != skipped && !member.isString()) {
            visit(member, JsonPath{}.member(member.key));
        }
    }
    if (found_.entries.empty()) {
        return {};
    }
    std::sort(found_.entries.begin(), found_.entries.end(),
              [](const auto& a, const auto& b) { return a.path.hash < b.path.hash; });
    if (!latest_.table || latest_.table->entries != found_.entries) {
        latest_.table = std::make_shared<const NumberSpellings::Table>(found_);
    }
    return latest_;
}

void SpellingCollector::visit(const JsonNode& node, JsonPath path) {
    if (node.isNumber() && !isCanonical(node)) {
        found_.entries.push_back({path, std::string(node.text)});
    }
    std::size_t index = 0;
    for (const JsonNode& child : node) {
        visit(child, node.isObject() ? path.member(child.key) : path.element(index++));
    }
}

} // namespace fw
