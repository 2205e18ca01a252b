"use strict";
// The part of the moment library that makes, shifts, compares and formats dates, in English.

const { strict, unsupported } = require("./strict.js");

const fields = { year: "FullYear", month: "Month", date: "Date", hour: "Hours", minute: "Minutes", second: "Seconds", millisecond: "Milliseconds" };
const lengths = { week: 6048e5, day: 864e5, hour: 36e5, minute: 6e4, second: 1e3, millisecond: 1 };
const shortUnits = { y: "year", M: "month", w: "week", d: "day", h: "hour", m: "minute", s: "second", ms: "millisecond" };
const months = "January February March April May June July August September October November December".split(" ");
const weekdays = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const isoDate = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(Z|[+-]\d\d:?\d\d)?)?$/;
const ISO_8601 = Symbol("ISO 8601");
const clocks = new WeakMap();

const pad = (number, width = 2) => String(number).padStart(width, "0");

function unitOf(name) {
    const unit = shortUnits[name] || String(name).toLowerCase().replace(/s$/, "");
    return Object.values(shortUnits).includes(unit) ? unit : unsupported(`moment's unit ${name}`);
}

/** An instant, read in UTC or in local time. */
class Clock {
    constructor(time, isUTC) {
        this.date = new Date(time);
        this.isUTC = isUTC;
    }

    get time() { return this.date.getTime(); }
    get offset() { return this.isUTC ? 0 : 0 - this.date.getTimezoneOffset(); }
    get weekday() { return this.isUTC ? this.date.getUTCDay() : this.date.getDay(); }
    get(field) { return this.date[`get${this.isUTC ? "UTC" : ""}${fields[field]}`](); }
    copy() { return new Clock(this.time, this.isUTC); }

    set(field, value) {
        const write = (name, ...numbers) => this.date[`set${this.isUTC ? "UTC" : ""}${fields[name]}`](...numbers);
        if (field !== "year" && field !== "month") return write(field, value);
        const [year, month] = field === "year" ? [value, this.get("month")] : [this.get("year"), value];
        // A day that the new month lacks becomes its last.
        return write("year", year, month, Math.min(this.get("date"), new Date(Date.UTC(year, month + 1, 0)).getUTCDate()));
    }

    add(amount, unit) {
        const whole = number => Math.sign(number) * Math.round(Math.abs(number));
        if (unit === "year" || unit === "month") this.set("month", this.get("month") + whole(unit === "year" ? amount * 12 : amount));
        else if (unit === "week" || unit === "day") this.set("date", this.get("date") + whole(unit === "week" ? amount * 7 : amount));
        else this.date.setTime(this.time + amount * lengths[unit]);
    }

    startOf(unit) {
        if (lengths[unit] < lengths.day) {
            // Setting fields would lose which of two equal hours this is, on the night that clocks go back.
            const local = this.time + this.offset * lengths.minute;
            this.add(Math.floor(local / lengths[unit]) * lengths[unit] - local, "millisecond");
            return this;
        }
        if (unit === "week") this.add(-this.weekday, "day");
        const names = Object.keys(fields);
        for (const field of names.slice(names.indexOf(unit in fields ? unit : "date") + 1)) this.set(field, field === "date" ? 1 : 0);
        return this;
    }
}

function tokenValues(clock) {
    const [year, month, day, hour, minute, second, millisecond] = Object.keys(fields).map(field => clock.get(field));
    const zone = [(clock.offset < 0 ? "-" : "+") + pad(Math.floor(Math.abs(clock.offset) / 60)), pad(Math.abs(clock.offset) % 60)];
    const suffix = (Math.floor(day / 10) !== 1 && ["th", "st", "nd", "rd"][day % 10]) || "th";
    return {
        YYYY: pad(year, 4), YY: pad(year % 100),
        MMMM: months[month], MMM: months[month].slice(0, 3), MM: pad(month + 1), M: month + 1,
        DD: pad(day), D: day, Do: day + suffix,
        dddd: weekdays[clock.weekday], ddd: weekdays[clock.weekday].slice(0, 3), d: clock.weekday,
        HH: pad(hour), H: hour, hh: pad(hour % 12 || 12), h: hour % 12 || 12, A: hour < 12 ? "AM" : "PM", a: hour < 12 ? "am" : "pm",
        mm: pad(minute), m: minute, ss: pad(second), s: second,
        SSS: pad(millisecond, 3), SS: pad(millisecond, 3).slice(0, 2), S: pad(millisecond, 3)[0],
        Z: zone.join(":"), ZZ: zone.join(""), X: Math.floor(clock.time / 1000), x: clock.time,
    };
}

function format(clock, pattern) {
    if (Number.isNaN(clock.time)) return "Invalid date";
    const values = tokenValues(clock);
    const tokens = /\[([^[\]]*)\]|\\(.)|([MDdQWw])\3*o|([YyMDdHhkmsSAaZzXxQWwEeGgLlN])\4*/g;
    const full = pattern || (clock.isUTC ? "YYYY-MM-DDTHH:mm:ss[Z]" : "YYYY-MM-DDTHH:mm:ssZ");
    return full.replace(tokens, (token, bracketed, escaped) => {
        if (bracketed !== undefined || escaped) return bracketed || escaped || "";
        return token in values ? values[token] : unsupported(`moment's format token ${token}`);
    });
}

function parseISO(text, isUTC) {
    const match = isoDate.exec(text);
    if (!match) return NaN;
    const [, year, month, day, hour = "00", minute = "00", second = "00", fraction = "", zone] = match;
    if (new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1) return NaN;
    const suffix = zone ? zone.replace(/(\d\d):?(\d\d)/, "$1:$2") : isUTC ? "Z" : "";
    return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}${suffix}`);
}

function timeOf(given, isUTC) {
    if (given === undefined) return Date.now();
    if (given === null || given === "") return NaN;
    if (clocks.has(given) || given instanceof Date || typeof given === "number") return given.valueOf();
    return isoDate.test(given) ? parseISO(given, isUTC) : unsupported("moment with a date that is not in the form of ISO 8601");
}

function difference(clock, other, unit) {
    if (!(unit in lengths)) unsupported(`moment's diff in ${unit}s`);
    const zoneShift = lengths[unit] >= lengths.day ? (clock.offset - other.offset) * lengths.minute : 0;
    return (clock.time - other.time + zoneShift) / lengths[unit];
}

function wrap(clock) {
    const changing = action => (...values) => {
        action(...values);
        return self;
    };
    const shift = sign => changing((amount, unit = "ms") => {
        const amounts = typeof amount === "object" ? Object.entries(amount) : [[unit, amount]];
        amounts.forEach(([name, count]) => clock.add(sign * Number(count), unitOf(name)));
    });
    const other = given => new Clock(timeOf(given, false), clock.isUTC);
    const compare = holds => (given, unit = "ms") => holds(clock.copy().startOf(unitOf(unit)).time - other(given).startOf(unitOf(unit)).time);
    const toISOString = keepsOffset => (keepsOffset === true ? format(clock, "YYYY-MM-DDTHH:mm:ss.SSSZ") : clock.date.toJSON());
    const members = {
        add: shift(1),
        subtract: shift(-1),
        utc: changing(keepsTime => (keepsTime ? unsupported("moment's utc(true)") : (clock.isUTC = true))),
        local: changing(() => (clock.isUTC = false)),
        startOf: changing(unit => clock.startOf(unitOf(unit))),
        endOf: changing(unit => {
            clock.startOf(unitOf(unit)).add(1, unitOf(unit));
            clock.add(-1, "millisecond");
        }),
        diff(given, unit = "ms", isExact = false) {
            const exact = difference(clock, other(given), unitOf(unit));
            return isExact ? exact : Math.trunc(exact) + 0;
        },
        isBefore: compare(gap => gap < 0),
        isAfter: compare(gap => gap > 0),
        isSame: compare(gap => gap === 0),
        isSameOrBefore: compare(gap => gap <= 0),
        isSameOrAfter: compare(gap => gap >= 0),
        isValid: () => !Number.isNaN(clock.time),
        clone: () => wrap(clock.copy()),
        format: pattern => format(clock, pattern),
        valueOf: () => clock.time,
        unix: () => Math.floor(clock.time / 1000),
        toDate: () => new Date(clock.time),
        toString: () => format(clock, "ddd MMM DD YYYY HH:mm:ss [GMT]ZZ"),
        toJSON: () => toISOString(),
        toISOString,
    };
    for (const field of Object.keys(fields)) {
        const set = changing(value => clock.set(field, Number(value)));
        members[field] = members[`${field}s`] = value => (value === undefined ? clock.get(field) : set(value));
    }
    const self = strict("moment()", members);
    clocks.set(self, clock);
    return self;
}

const maker = isUTC => (given, pattern) => {
    if (pattern !== undefined && pattern !== ISO_8601) unsupported("moment with a format to parse by");
    const time = pattern ? parseISO(given, isUTC) : timeOf(given, isUTC);
    return wrap(new Clock(time, isUTC || (clocks.has(given) && clocks.get(given).isUTC)));
};

function moment(given, pattern) {
    return maker(false)(given, pattern);
}

/** @type {function} */
exports.moment = strict("moment", Object.assign(moment, { ISO_8601, utc: maker(true), unix: seconds => moment(seconds * 1000), now: Date.now }));
