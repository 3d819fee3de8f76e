#pragma once

#include "serialization/json/number_spellings.h"

namespace fw {

/// Appends JSON to a string as it is called, with the commas, spaces and indentation.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { OneLine, ItemPerLine };

    explicit JsonWriter(std::string& out) : out_(out) {}

    void beginObject(Layout layout = Layout::OneLine);
    /// Numbers inside it take these spellings, which must last until it ends.
    void beginObject(Layout layout, const NumberSpellings& spellings);
    void beginArray(Layout layout = Layout::OneLine);
    void end();

    /// Must come before each value in an object.
    JsonWriter& key(std::string_view name);

    void string(std::string_view text);
    void number(double number);
    void integer(std::int64_t number);
    void boolean(bool on) { raw(on ? "true" : "false"); }
    void null() { raw("null"); }
    void raw(std::string_view json);

    template <int Size>
    void vector(const glm::vec<Size, double>& parts) {
        beginArray();
        for (int index = 0; index < Size; ++index) {
            number(parts[index]);
        }
        end();
    }

private:
    struct Level {
        char closer;
        Layout layout;
        const NumberSpellings::Table* spellings;
        JsonPath path;
        std::size_t items = 0;
    };

    void begin(char opener, char closer, Layout layout);
    void beginItem();
    void beginValue();
    void breakLine();
    [[nodiscard]] const std::string* spellingOf(double number) const;

    std::string& out_;
    std::vector<Level> levels_;
    JsonPath path_; ///< Of the value being written, if there are spellings.
    std::size_t indent_ = 0;
};

} // namespace fw
