/**
 * What crosses from the application's threads to the aggregator: events, the parcels that carry them, and what they are
 * about. Nobody changes a parcel once it is queued. A context carries the aggregator's instructions back; each shared
 * field names its writer.
 */
package io.jdbcstat.event;
