#include "serialization/json/json_writer.h"

#include "serialization/json/json_text.h"

namespace fw {

void JsonWriter::beginObject(Layout layout) {
    begin('{', '}', layout);
}

void JsonWriter::beginObject(Layout layout, const NumberSpellings& spellings) {
    beginObject(layout);
    levels_.back().spellings = spellings.table.get();
    levels_.back().path = {};
}

void JsonWriter::beginArray(Layout layout) {
    begin('[', ']', layout);
}

void JsonWriter::begin(char opener, char closer, Layout layout) {
    beginValue();
    out_ += opener;
    levels_.push_back({closer, layout, false, levels_.empty() ? nullptr : levels_.back().spellings, path_});
    if (valueComments_ != nullptr) {
        beginComments(*std::exchange(valueComments_, nullptr));
    }
    if (levels_.back().layout == Layout::ItemPerLine) {
        lineBreak_ += std::string_view("  ");
    }
}

void JsonWriter::end() {
    const Level level = levels_.back();
    const bool holdsComments = level.commented && commented_.back().own->hasInner();
    if (level.commented) {
        endComments();
    }
    levels_.pop_back();
    if (level.layout == Layout::ItemPerLine) {
        lineBreak_.resize(lineBreak_.size() - 2);
        if (level.items > 0 || holdsComments) {
            out_ += lineBreak_;
        }
    }
    out_ += level.closer;
    if (levels_.empty() && rootComments_.tree) {
        writeAsPlaced(rootComments_.tree->after, 0);
    }
}

JsonWriter& JsonWriter::key(std::string_view name) {
    if (levels_.back().commented) {
        beginCommentedItem(std::string(name));
    } else {
        beginItem();
    }
    appendJsonString(out_, name);
    out_ += std::string_view(": ");
    if (valueComments_ != nullptr) {
        writeAheadOfValue(valueComments_->between);
    }
    if (levels_.back().spellings != nullptr) {
        path_ = levels_.back().path.member(name);
    }
    return *this;
}

void JsonWriter::string(std::string_view text) {
    beginScalar();
    appendJsonString(out_, text);
}

void JsonWriter::number(double number) {
    beginScalar();
    if (const std::string* spelling = spellingOf(number)) {
        out_ += *spelling;
    } else {
        appendJsonNumber(out_, number);
    }
}

void JsonWriter::integer(std::int64_t number) {
    beginScalar();
    JsonNode spelt;
    spelt.kind = JsonNode::Kind::Number;
    spelt.number = static_cast<double>(number);
    const std::string* spelling = spellingOf(spelt.number);
    if (spelling != nullptr) {
        spelt.text = *spelling;
    }
    // Large integers that differ can be equal as doubles.
    out_ += spelling != nullptr && spelt.integer() == number ? *spelling : std::to_string(number);
}

void JsonWriter::raw(std::string_view json) {
    beginScalar();
    out_ += json;
}

void JsonWriter::beginItem() {
    Level& level = levels_.back();
    const bool first = level.items++ == 0;
    if (!first) {
        out_ += ',';
    }
    if (level.layout == Layout::ItemPerLine) {
        out_ += lineBreak_;
    } else if (!first) {
        out_ += ' ';
    }
}

void JsonWriter::beginValue() {
    if (levels_.empty() || levels_.back().closer != ']') {
        return;
    }
    const Level& level = levels_.back();
    path_ = level.path.element(level.items);
    if (level.commented) {
        beginCommentedItem(label_.empty() ? ItemKey(level.items) : ItemKey(std::string(std::exchange(label_, {}))));
    } else {
        beginItem();
    }
}

void JsonWriter::beginScalar() {
    beginValue();
    if (valueComments_ != nullptr) {
        writeInnerComments(*std::exchange(valueComments_, nullptr));
    }
}

const std::string* JsonWriter::spellingOf(double number) const {
    const auto* spellings = levels_.empty() ? nullptr : levels_.back().spellings;
    return spellings != nullptr ? spellings->find(path_, number) : nullptr;
}

} // namespace fw
