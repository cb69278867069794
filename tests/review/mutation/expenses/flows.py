from datetime import timedelta

from expenses import steps

from gatewright import TimedOut, Workflow

claim = Workflow("claim", use_when="Claiming an expense.", roles=["staff"])
person = claim.read(steps.look_up_person, claim.ask("name", str, "Whose is it?"))
claim.step(steps.check_active, person)
claim.step(steps.not_in("legal"), person)
claim.step(steps.not_in("audit"), person)
amount = claim.ask("amount", steps.Amount, steps.HOW_MUCH)
draft = claim.step(steps.draft_claim, person, amount, claim.ask("kind", steps.Kind, "What for?"))
token = claim.confirm(draft, show=steps.describe_claim)
token = claim.approve(token, role="manager", when=steps.is_large, count=2)
claim.write(steps.pay_claim, token)
claim.reply("Paid.")

salary = Workflow("salary", use_when="Asking for a salary.", roles=["payroll"])
person = salary.read(steps.look_up_person, salary.ask("name", str, "Whose salary?"))
salary.step(steps.check_active, person)
salary.reply(lambda figure: f"It is {figure}.", salary.read(steps.read_salary, person))

trip = Workflow("trip", use_when="Booking a trip.")
name = trip.ask("name", str, "Who travels?")
budget = trip.ask("amount", steps.Amount, steps.HOW_MUCH)
kind = trip.ask("kind", steps.Kind, "What for?")
plan = trip.step(steps.draft_claim, trip.read(steps.look_up_person, name), budget, kind)
agreed = trip.confirm(plan, show=steps.describe_claim)
booked = trip.write(steps.book_trip, agreed)
back = trip.branch(trip.wait("receipt", steps.Receipt, key=booked, timeout=timedelta(days=30)))
with back.case(TimedOut):
    trip.reply("No receipt came.")
with back.case(steps.Receipt) as receipt:
    spent = trip.step(steps.as_spent, trip.read(steps.look_up_person, booked), receipt)
    trip.write(steps.settle_trip, trip.covered(agreed, spent, by=steps.no_higher))
    trip.reply("Settled.")

move = Workflow("move", use_when="Moving someone to another team.")
person = move.read(steps.look_up_person, move.ask("name", str, "Who moves?"))
change = move.step(steps.draft_move, person, move.ask("team", str, "To which team?"))
token = move.confirm(change, show=steps.describe_move)
token = move.approve(token, role="manager", escalate=(timedelta(days=2), "director"))
token = move.approve(token, role="hr", distinct=True)
with move.all_or_none():
    move.write(steps.leave_team, token)
    move.write(steps.join_team, token)
move.reply("Moved.")

WORKFLOWS = [claim, salary, trip, move]
