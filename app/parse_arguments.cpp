#include "app/command.h"
#include "core/base/text.h"
#include "core/check/vocabulary.h"

#include <QCommandLineParser>

#include <charconv>

namespace fw {
namespace {

// Latin-1 carries any bytes through Qt unchanged, also those of a file name that is not UTF-8.
QString asQtBytes(const std::string& text) {
    return QString::fromLatin1(text.data(), static_cast<qsizetype>(text.size()));
}

std::vector<std::string> fromQtBytes(const QStringList& list) {
    std::vector<std::string> texts;
    for (const QString& text : list) {
        texts.push_back(text.toLatin1().toStdString());
    }
    return texts;
}

Diagnostic parserFault(const Command& command, const QCommandLineParser& parser) {
    const std::vector<std::string> unknown = fromQtBytes(parser.unknownOptionNames());
    if (unknown.empty()) {
        return failure(parser.errorText().toLatin1().toStdString());
    }
    std::vector<std::string> known{"--help"};
    for (const Option& option : command.options) {
        known.push_back("--" + option.name);
    }
    const std::string typed = (unknown.front().size() > 1 ? "--" : "-") + unknown.front();
    return failure("unknown option " + inQuotes(typed) +
                   didYouMean(typed, std::vector<std::string_view>(known.begin(), known.end())));
}

Result<void> checkOptionValue(const Option& option, const std::string& value) {
    const auto expected = [&](const std::string& what) {
        return failure("--" + option.name + " takes " + what + ", not " + inQuotes(value));
    };
    if (option.kind == Option::Kind::Count) {
        std::int64_t count = -1;
        const char* const last = value.data() + value.size();
        if (std::from_chars(value.data(), last, count).ptr != last || count < 0) {
            return expected("a whole number from 0");
        }
    }
    if (option.kind == Option::Kind::File && (value.empty() || value.starts_with("--"))) {
        return expected("a file");
    }
    const std::vector<std::string_view> choices(option.choices.begin(), option.choices.end());
    return choices.empty() || isListed(choices, value) ? Result<void>() : expected(alternativesText(choices));
}

Result<void> takeOption(const Option& option, const QCommandLineParser& parser, Arguments& arguments) {
    if (!parser.isSet(asQtBytes(option.name))) {
        return option.use == Option::Use::Required
                   ? failure("--" + option.name + ' ' + option.valueName + " is required")
                   : Result<void>();
    }
    std::vector<std::string>& values = arguments.options[option.name];
    if (option.kind != Option::Kind::Flag) {
        values = fromQtBytes(parser.values(asQtBytes(option.name)));
    }
    if (values.size() > 1 && option.use != Option::Use::Repeatable) {
        return failure("--" + option.name + " is given twice");
    }
    for (const std::string& value : values) {
        if (const auto valid = checkOptionValue(option, value); !valid) {
            return valid.error();
        }
    }
    return {};
}

Result<void> checkOperands(const Command& command, const std::vector<std::string>& given) {
    const std::vector<std::string>& wanted = command.operands;
    if (given.size() < wanted.size() && !wanted[given.size()].starts_with('[')) {
        return failure(wanted[given.size()].substr(0, wanted[given.size()].find('.')) + " is missing");
    }
    if (given.size() > wanted.size() && (wanted.empty() || !wanted.back().ends_with("..."))) {
        return failure("unexpected argument " + inQuotes(given[wanted.size()]));
    }
    return {};
}

} // namespace

Result<Arguments> parseArguments(const Command& command, const std::vector<std::string>& words) {
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsCompactedShortOptions);
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    for (const Option& option : command.options) {
        QStringList names{asQtBytes(option.name)};
        if (!option.letter.empty()) {
            names += asQtBytes(option.letter);
        }
        parser.addOption(QCommandLineOption(names, {}, option.kind == Option::Kind::Flag ? "" : "value"));
    }
    QStringList line{"framewalk"};
    for (const std::string& word : words) {
        line += asQtBytes(word);
    }
    if (!parser.parse(line)) {
        return parserFault(command, parser);
    }
    Arguments arguments;
    if (parser.isSet("help")) {
        arguments.options["help"];
        return arguments;
    }
    arguments.operands = fromQtBytes(parser.positionalArguments());
    if (const auto fit = checkOperands(command, arguments.operands); !fit) {
        return fit.error();
    }
    for (const Option& option : command.options) {
        if (const auto taken = takeOption(option, parser, arguments); !taken) {
            return taken.error();
        }
    }
    return arguments;
}

} // namespace fw
