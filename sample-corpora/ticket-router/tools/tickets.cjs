// Makes support tickets for an imaginary bicycle shop from a seed. A ticket belongs to the team that its request is for.

// The last request of each team is recent: no training item has it.
const TEAMS = {
  account: {
    share: 3,
    requests: [
      'I forgot my password and the reset link never comes',
      'please change the email address on my profile',
      'I am locked out after too many sign-in attempts',
      'close my account and delete my data',
      'stop sending me the newsletter',
      'the verification code does not reach my phone',
      'my passkey is broken and the new device is not working',
    ],
    asides: ['I signed in and checked my profile', 'I had to reset my password to write this'],
  },
  billing: {
    share: 5,
    requests: [
      'my card was charged twice for the {item}',
      'I need an invoice with the tax shown for the {item}',
      'the discount code was not taken off the total',
      'my payment was declined but the money left my bank',
      'the price on the receipt is higher than on the site',
      'can I pay for the {item} in monthly instalments',
      'my gift voucher has not arrived in my account',
    ],
    asides: ['I paid by card and have the invoice', 'the payment went through at my bank'],
  },
  delivery: {
    share: 6,
    requests: [
      'my {item} has not arrived after {number} days',
      'the tracking page has not moved since {day}',
      'the courier left the parcel at the wrong address',
      'can the {item} be delivered on {day} instead',
      'one box of the shipment is missing',
      'do you ship to the islands',
      'the pickup locker is locked and my code is declined',
    ],
    asides: ['the parcel arrived on {day}', 'the courier delivered it to my address quickly'],
  },
  repairs: {
    share: 3,
    requests: [
      'the brakes squeak and feel soft',
      'the chain slips whenever I change gear',
      'my {item} stopped working after {number} rides',
      'can I book a service at the workshop for {day}',
      'the rear wheel wobbles and a spoke is broken',
      'is a cracked {item} covered by the warranty',
      'the battery is not charged after I leave it on charge',
    ],
    asides: ['your workshop fixed my brakes last year', 'nothing is broken and it is working well'],
  },
  returns: {
    share: 3,
    requests: [
      'the {item} is too small and I want to send it back',
      'how do I get a return label',
      'I would like to exchange the {item} for another colour',
      'I returned the {item} and am waiting for my refund',
      'I changed my mind and the {item} is unused',
      'is it too late to return a present',
      'can a courier collect the unwanted parcel from my address',
    ],
    asides: ['I do not want a refund or an exchange', 'I was going to return it but will keep it'],
  },
};

const FILLERS = {
  item: ['helmet', 'saddle', 'pump', 'lamp', 'jacket', 'lock', 'pannier', 'mudguard', 'child seat', 'bell'],
  day: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'],
  number: ['three', 'five', 'eight', 'ten', 'twelve'],
};
const OPENINGS = ['', '', 'Hello.', 'Good morning.', 'Sorry to bother you.', 'This is my second message.'];
const CLOSINGS = ['', '', 'Thanks.', 'Please help.', 'It is urgent.', 'No hurry.'];
const SHARES = Object.entries(TEAMS).flatMap(([label, { share }]) => Array(share).fill(label));

/** `asideChance` is how often a ticket also mentions another team's business, and `recentChance` how often it is recent. */
function makeTickets({ seed, count, asideChance, recentChance }) {
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const oneOf = (options) => options[Math.floor(random() * options.length)];
  function sentence(template) {
    const text = template.replace(/\{(\w+)\}/g, (_, name) => oneOf(FILLERS[name]));
    return `${text[0].toUpperCase()}${text.slice(1)}${/^(can|do|how|is) /.test(text) ? '?' : '.'}`;
  }
  const tickets = new Map();
  while (tickets.size < count) {
    const label = oneOf(SHARES);
    const { requests } = TEAMS[label];
    const request = sentence(random() < recentChance ? requests.at(-1) : oneOf(requests.slice(0, -1)));
    const aside = random() < asideChance ? sentence(oneOf(TEAMS[oneOf(SHARES)].asides)) : '';
    tickets.set([oneOf(OPENINGS), aside, request, oneOf(CLOSINGS)].filter(Boolean).join(' '), label);
  }
  return [...tickets].map(([inputText, label]) => ({ label, inputText }));
}

module.exports = { makeTickets };
