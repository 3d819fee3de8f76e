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
    levels_.push_back({closer, layout, levels_.empty() ? nullptr : levels_.back().spellings, path_});
    indent_ += layout == Layout::ItemPerLine ? 2 : 0;
}

void JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::ItemPerLine) {
        indent_ -= 2;
        if (level.items > 0) {
            breakLine();
        }
    }
    out_ += level.closer;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    beginItem();
    appendJsonString(out_, name);
    out_ += ": ";
    if (levels_.back().spellings != nullptr) {
        path_ = levels_.back().path.member(name);
    }
    return *this;
}

void JsonWriter::string(std::string_view text) {
    beginValue();
    appendJsonString(out_, text);
}

void JsonWriter::number(double number) {
    beginValue();
    if (const std::string* spelling = spellingOf(number)) {
        out_ += *spelling;
    } else {
        appendJsonNumber(out_, number);
    }
}

void JsonWriter::integer(std::int64_t number) {
    beginValue();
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
    beginValue();
    out_ += json;
}

void JsonWriter::beginItem() {
    Level& level = levels_.back();
    const bool first = level.items++ == 0;
    if (!first) {
        out_ += ',';
    }
    if (level.layout == Layout::ItemPerLine) {
        breakLine();
    } else if (!first) {
        out_ += ' ';
    }
}

void JsonWriter::beginValue() {
    if (!levels_.empty() && levels_.back().closer == ']') {
        path_ = levels_.back().path.element(levels_.back().items);
        beginItem();
    }
}

void JsonWriter::breakLine() {
    out_ += '\n';
    out_.append(indent_, ' ');
}

const std::string* JsonWriter::spellingOf(double number) const {
    const auto* spellings = levels_.empty() ? nullptr : levels_.back().spellings;
    return spellings != nullptr ? spellings->find(path_, number) : nullptr;
}

} // namespace fw
