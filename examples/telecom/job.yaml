# A week of generated phone activity on a city grid, imported a day a folder:
#   winnow backfill examples/telecom/job.yaml --from=2013-12-01 --to=2013-12-07
#   winnow report examples/telecom/job.yaml --report=telecom.html
name: telecom
parameters: { out: out, logicalDate: 2013-12-01 }
window: { every: day, zone: Europe/Rome }

sources:
  activity:
    # An embedded database that loads the script when it opens.
    uri: "jdbc:h2:mem:telecom;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE;INIT=RUNSCRIPT FROM 'activity.sql'"
    table: activity
    where: time_interval >= ${windowStart(millis)} AND time_interval < ${windowEnd(millis)}

steps:
  timed:
    from: activity
    directives: |
      set-column :hour exp:{ (time_interval - ${windowStart(millis)}) / 3600000 }
      set-column :part_of_day exp:{ hour < 6 ? 'night' : hour < 12 ? 'morning' : hour < 18 ? 'afternoon' : 'evening' }
  totals:
    from: timed
    aggregate:
      by: [square_id, part_of_day]
      compute:
        sms_in: sum(sms_in)
        sms_out: sum(sms_out)
        call_in: sum(call_in)
        call_out: sum(call_out)
        inet_traffic: sum(inet_traffic)
      orderBy: [square_id, part_of_day]
  # The map takes a row for each square, part of the day and kind.
  kinds:
    from: totals
    directives: |
      set-column :kind exp:{ ['internet', 'calls in', 'calls out', 'SMS in', 'SMS out'] }
      set-column :activity exp:{ [inet_traffic, call_in, call_out, sms_in, sms_out] }
      flatten :kind,:activity
  hours:
    from: timed
    aggregate: { by: [hour, country_code], compute: { calls: sum(call_in) }, orderBy: [hour, country_code] }

sinks:
  activity: { from: activity, uri: "${out}/activity/" }
  totals: { from: totals, uri: "${out}/totals.csv" }

charts:
  grid:
    type: map
    title: Activity on the city grid
    from: kinds
    key: square_id
    value: activity
    select: [part_of_day, kind]
    geojson: grid.geojson
  hours: { type: line, title: Calls in by hour and country code, from: hours, x: hour, y: calls, series: country_code }
history: "${out}/history"
