#pragma once

#include "serialization/json/json_text.h"
#include "serialization/trace/value_json.h"

#include <charconv>

namespace fw {

/// Appends one JSON object to a text, member by member and without spaces.
class JsonLine {
public:
    explicit JsonLine(std::string& out) : out_(out += '{') {}
    JsonLine(const JsonLine&) = delete;
    JsonLine& operator=(const JsonLine&) = delete;
    ~JsonLine() = default;

    /// Append the value to what it returns. The name must need no escaping.
    std::string& key(std::string_view name) {
        return out_.append(std::exchange(first_, false) ? "\"" : ",\"").append(name).append("\":");
    }
    void flag(std::string_view name, bool value) { key(name) += value ? "true" : "false"; }
    void value(std::string_view name, const Value& value) { appendTraceValue(key(name), value); }
    void integer(std::string_view name, std::int64_t value) {
        std::array<char, 24> digits{};
        key(name).append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    }

    // These leave out a negative number, and what is empty.

    void index(std::string_view name, std::int64_t value) {
        if (value >= 0) {
            integer(name, value);
        }
    }
    void text(std::string_view name, std::string_view value) {
        if (!value.empty()) {
            appendJsonString(key(name), value);
        }
    }
    void fields(std::string_view name, const Fields& fields) {
        if (!fields.empty()) {
            appendTraceFields(key(name), fields);
        }
    }
    void list(std::string_view name, const ValueList& items) {
        if (!items.empty()) {
            value(name, items);
        }
    }
    /// An array of objects. `write(line, item)` gives each its members.
    template <class Items, class Write>
    void objects(std::string_view name, const Items& items, Write write) {
        bool any = false;
        for (const auto& item : items) {
            JsonLine inner(std::exchange(any, true) ? out_ += ',' : key(name) += '[');
            write(inner, item);
            inner.close();
        }
        out_ += any ? "]" : "";
    }

    std::string& close() { return out_ += '}'; }

private:
    std::string& out_;
    bool first_ = true;
};

} // namespace fw
