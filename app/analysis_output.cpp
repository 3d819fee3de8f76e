#include "app/analysis_output.h"

#include "app/command.h"
#include "core/base/text.h"
#include "serialization/json/json_writer.h"

namespace fw {
namespace {

using Layout = JsonWriter::Layout;

void writeTexts(JsonWriter& json, std::string_view key, const std::vector<std::string>& texts,
                Layout layout = Layout::OneLine) {
    json.key(key).beginArray(texts.empty() ? Layout::OneLine : layout);
    std::ranges::for_each(texts, [&](const std::string& it) { json.string(it); });
    json.end();
}

void writeUnlessEmpty(JsonWriter& json, std::string_view key, const std::string& text) {
    if (!text.empty()) {
        json.key(key).string(text);
    }
}

std::vector<std::string> linesOf(const Finding& finding) {
    std::vector<std::string> lines;
    std::ranges::transform(finding.sources, std::back_inserter(lines), &Source::text);
    return lines;
}

/// As the scene file holds it. The file is refused until the reason is filled in.
std::string entryToAccept(const Finding& finding) {
    const Acceptance acceptance = finding.acceptance({});
    std::string text;
    JsonWriter json(text);
    json.beginObject();
    json.key("code").string(acceptance.code);
    writeTexts(json, "objects", acceptance.objects);
    writeUnlessEmpty(json, "about", acceptance.about);
    json.key("reason").string(acceptance.reason);
    json.end();
    return text;
}

void writeFindings(JsonWriter& json, std::string_view key, const std::vector<Finding>& findings) {
    json.key(key).beginArray(findings.empty() ? Layout::OneLine : Layout::ItemPerLine);
    for (const Finding& finding : findings) {
        json.beginObject(Layout::ItemPerLine);
        json.key("code").string(finding.code);
        json.key("message").string(finding.message);
        writeTexts(json, "objects", finding.objects);
        writeUnlessEmpty(json, "about", finding.about);
        if (finding.moment) {
            json.key("frame").integer(finding.moment->frame);
        }
        if (!finding.sources.empty()) {
            json.key("source").string(finding.sources.front().text());
            writeTexts(json, "sources", linesOf(finding));
        }
        writeUnlessEmpty(json, "cure", finding.cure);
        if (!finding.symptoms.empty()) {
            writeTexts(json, "symptoms", finding.symptoms, Layout::ItemPerLine);
        }
        writeUnlessEmpty(json, "reason", finding.entry ? finding.entry->reason : "");
        json.end();
    }
    json.end();
}

std::string labelled(std::string_view label, const std::string& text) {
    constexpr std::size_t width = 9;
    return text.empty() ? ""
                        : "  " + std::string(label) + std::string(width - label.size(), ' ') + printable(text) + '\n';
}

std::string findingText(const std::string& heading, const Finding& finding, bool hasScene) {
    std::string text = heading + finding.title + " [" + finding.code + "]\n  " + printable(finding.message) + '\n';
    for (const std::string& symptom : finding.symptoms) {
        text += labelled("Also:", symptom);
    }
    text += labelled("Objects:", joined(finding.objects)) + labelled("Lines:", joined(linesOf(finding))) +
            labelled("Cure:", finding.cure);
    return text +
           labelled("Accept:", hasScene && !finding.isNote && finding.rank != Rank::Check && finding.rank != Rank::Error
                                   ? entryToAccept(finding)
                                   : "") +
           '\n';
}

} // namespace

std::string analysisAsText(const Analysis& analysis) {
    std::string text;
    for (std::size_t index = 0; index < analysis.findings.size(); ++index) {
        text += findingText(std::to_string(index + 1) + ". ", analysis.findings[index], analysis.hasScene);
    }
    for (const Finding& note : analysis.notes) {
        text += findingText("Note: ", note, analysis.hasScene);
    }
    for (const Finding& finding : analysis.accepted) {
        text +=
            printable("Accepted: " + finding.code + " of " + joined(finding.objects) + ": " + finding.entry->reason) +
            "\n\n";
    }
    for (const auto& [heading, lines] :
         {std::pair("Searched:\n", &analysis.searched), {"Not searched:\n", &analysis.notSearched}}) {
        text += heading;
        for (const std::string& line : *lines) {
            text += "  " + printable(line) + '\n';
        }
    }
    return text + '\n' + analysis.summary() + '\n';
}

std::string analysisAsJson(const Analysis& analysis) {
    std::string text;
    JsonWriter json(text);
    json.beginObject(Layout::ItemPerLine);
    writeFindings(json, "findings", analysis.findings);
    writeFindings(json, "notes", analysis.notes);
    writeFindings(json, "accepted", analysis.accepted);
    writeTexts(json, "searched", analysis.searched, Layout::ItemPerLine);
    writeTexts(json, "notSearched", analysis.notSearched, Layout::ItemPerLine);
    json.key("cancelled").boolean(analysis.cancelled);
    json.end();
    return text + '\n';
}

} // namespace fw
