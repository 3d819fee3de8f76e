#pragma once

#include "serialization/json/comment_tree.h"
#include "serialization/json/number_spellings.h"

namespace fw {

/// Appends JSON to a string as it is called, with the commas, spaces and indentation.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { OneLine, ItemPerLine };

    explicit JsonWriter(std::string& out) : out_(out) {}
    /// Writes the comments too, each at its value. Those of an item that never comes go to the end of its container.
    /// A container with a line comment in it gets a line for each item.
    JsonWriter(std::string& out, Comments comments);

    void beginObject(Layout layout = Layout::OneLine);
    /// Numbers inside it take these spellings, which must last until it ends.
    void beginObject(Layout layout, const NumberSpellings& spellings);
    void beginArray(Layout layout = Layout::OneLine);
    void end();

    /// Must come before each value in an object.
    JsonWriter& key(std::string_view name);
    /// Looks up the next element's comments by this name instead of its index. `name` must live until it is written.
    JsonWriter& label(std::string_view name) {
        label_ = levels_.back().commented ? name : std::string_view();
        return *this;
    }

    /// Whether the object being written has comments at this key. It is then worth writing even a default.
    [[nodiscard]] bool isCommented(std::string_view key) const {
        return levels_.back().commented && commented_.back().waiting.contains(std::string(key));
    }
    /// Whether the next value may have comments in it. It must then be written part by part, and not `raw`.
    [[nodiscard]] bool expectsComments() const {
        return valueComments_ != nullptr ||
               (!levels_.empty() && levels_.back().commented && levels_.back().closer == ']');
    }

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
        bool commented;
        const NumberSpellings::Table* spellings;
        JsonPath path;
        std::size_t items = 0;
    };

    struct CommentedLevel {
        const CommentTree* own;
        std::map<ItemKey, Comments> waiting; ///< For items that have not come yet.
        const CommentTree* item = nullptr;   ///< Of the latest item.
    };

    void begin(char opener, char closer, Layout layout);
    void beginItem();
    void beginValue();
    void beginScalar();
    [[nodiscard]] const std::string* spellingOf(double number) const;

    void beginComments(const CommentTree& comments);
    void beginCommentedItem(const ItemKey& key);
    void endCommentedItem(std::string_view comma);
    void endComments();
    void writeAheadOfValue(const CommentList& comments);
    void writeInnerComments(const CommentTree& comments); ///< For a container that has become a scalar.
    void writeInLine(const CommentList& comments, bool spaceFirst);
    /// Keeps their line breaks, and writes at least `breaks` first. Returns how many breaks must follow them.
    int writeAsPlaced(const CommentList& comments, int breaks);
    void separate(int breaks);

    std::string& out_;
    std::vector<Level> levels_;
    JsonPath path_;                              ///< Of the value being written, if there are spellings.
    std::string lineBreak_ = "\n";               ///< With the indentation.
    Comments rootComments_;                      ///< Keeps all the trees below alive.
    const CommentTree* valueComments_ = nullptr; ///< Of the value that comes next.
    std::vector<CommentedLevel> commented_;      ///< One for each of `levels_` that has comments.
    std::string_view label_;
};

} // namespace fw
