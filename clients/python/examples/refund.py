"""Asks for a refund's approval and exits. Another process, which may start days later, carries on.

python refund.py ask 1005    # prints the question's id
python refund.py resume QUESTION_ID
"""

import sys

from askwire import Askwire

askwire = Askwire(agent="refunds")


def ask(order: str) -> None:
    question = askwire.post(
        {"type": "confirm", "prompt": f"Refund $120 for order {order}?"},
        # Running this twice asks once.
        idempotency_key=f"refund-{order}",
        # The broker keeps what the next process needs.
        checkpoint={"order": order, "amount": 120},
        timeout={"after": "3d"},
    )
    print(question["id"])


def resume(question_id: str) -> None:
    result = askwire.wait(question_id)
    order, amount = result.checkpoint["order"], result.checkpoint["amount"]
    if result.status != "answered":
        print(f"Order {order} is not refunded: the question was {result.status}.")
    elif result.value:
        print(f"Refunding ${amount} for order {order}, approved by {result.settled_by}.")
    else:
        print(f"Order {order} is not refunded: {result.settled_by} said no.")


match sys.argv[1:]:
    case ["ask", order]:
        ask(order)
    case ["resume", question_id]:
        resume(question_id)
    case _:
        sys.exit(__doc__)
